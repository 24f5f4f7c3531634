#pragma once

#include "packing/base/progress.hpp"
#include "packing/gpu/buffer.hpp"

#include <glm/vec2.hpp>

#include <filesystem>

namespace orbfill {

/// A picture's brightness, as shaders/shapes/image.glsl reads it.
struct ImagePyramid {
    static constexpr std::int64_t maxFilePixels = 1 << 28; ///< larger pictures are refused
    static constexpr std::int64_t maxPixels = 1 << 23;     ///< larger ones are averaged down by a whole factor

    glm::uvec2 size;
    gpu::Buffer words;
};

/// Throws an Error that names the file if it is missing, damaged or too large.
ImagePyramid readImagePyramid(const std::filesystem::path& path, const Progress& progress);

} // namespace orbfill
