#pragma once

#include "packing/base/progress.hpp"
#include "packing/files/atomic_file.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace orbfill {

enum class PictureFormat { Png, Jpeg, Hdr };

/// By the extension, in any letter case. Throws an Error that lists the known ones.
PictureFormat pictureFormatOf(const std::filesystem::path& path);

/// Pixels in host memory, top row first. One of the two vectors is filled.
struct Picture {
    glm::ivec2 size{0};
    int channels = 3;                ///< 4 with alpha, which is not premultiplied
    std::vector<std::uint8_t> bytes; ///< sRGB, for PNG and JPEG
    std::vector<float> radiance;     ///< linear and not tone mapped, for HDR
};

/// The extension picks the format, which must suit the picture. A failed write leaves the old file whole, and a cache
/// is never replaced. It uses no GL, so any thread may call it.
void writePicture(const Destination& target, Picture picture, const Progress& progress = ignoreProgress);

} // namespace orbfill
