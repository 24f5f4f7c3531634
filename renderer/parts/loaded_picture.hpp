#pragma once

#include "packing/base/progress.hpp"
#include "packing/files/file_version.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <filesystem>
#include <vector>

namespace orbfill {

struct LoadedPicture {
    glm::ivec2 size{0};
    std::vector<glm::vec4> texels; ///< top row first; finite and not negative
};

/// Of the texels. PNG and JPEG files hold sRGB, and HDR and EXR files linear light.
enum class Encoding { Srgb, Linear };

/// Shrinks it by a whole factor until no side exceeds `longestSide`. Throws an Error that names the file.
LoadedPicture loadPicture(const std::filesystem::path& path, Encoding encoding, int longestSide,
                          const Progress& progress);

} // namespace orbfill
