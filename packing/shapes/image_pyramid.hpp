#pragma once

#include "packing/files/grey_picture.hpp"
#include "packing/gpu/buffer.hpp"

namespace orbfill {

/// A picture's brightness, as shaders/shapes/image.glsl reads it.
struct ImagePyramid {
    static constexpr std::int64_t maxPixels = 1 << 23;

    ImagePyramid(const GreyPicture& picture, std::string_view purpose);

    glm::uvec2 size;
    gpu::Buffer words;
};

} // namespace orbfill
