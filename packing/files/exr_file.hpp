#pragma once

#include "packing/base/progress.hpp"
#include "packing/files/atomic_file.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <span>
#include <variant>

/// OpenEXR files, through its library.
namespace orbfill::exr {

/// One number for each pixel, top row first.
struct Channel {
    std::string name; ///< such as "R" or "normal.X"
    std::variant<const float*, const std::uint32_t*> first;
    std::size_t stride = 1; ///< in numbers, from one pixel to the next
    bool halved = false;    ///< floats are stored in 16 bits
};

/// Compresses without loss, on all cores.
void write(AtomicFile& file, glm::ivec2 size, std::span<const Channel> channels, const Progress& progress);

bool isExr(std::string_view bytes);

// These read a whole file's bytes, and throw an Error that names it as `path`.

glm::ivec2 sizeOf(std::string_view bytes, const std::filesystem::path& path);

/// Gives each row's R, G, B and A, from the top down, finite and not negative. A file with only Y is grey.
void readRows(std::string_view bytes, const std::filesystem::path& path,
              const std::function<void(int y, std::span<const glm::vec4> row)>& take);

} // namespace orbfill::exr
