#pragma once

#include "packing/base/progress.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace orbfill {

struct GreyPicture {
    static constexpr std::int64_t maxFilePixels = 1 << 28; ///< larger pictures are refused
    static constexpr std::uint16_t white = 0xffff;

    struct Pixel {
        std::uint16_t light; ///< its brightness as stored, times its opacity
        std::uint16_t opacity;
    };

    glm::ivec2 size{0};
    std::vector<Pixel> pixels; ///< top row first

    const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
};

/// Averaged down by a whole factor to at most `mostPixels`. Throws an Error that names the file if it is missing,
/// damaged or too large.
GreyPicture readGreyPicture(const std::filesystem::path& path, std::int64_t mostPixels, const Progress& progress);

} // namespace orbfill
