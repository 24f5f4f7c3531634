#pragma once

#include "packing/gpu/texture.hpp"

namespace orbfill {

/// Gives a texture this size, keeping it if it has that size already.
inline void fitTexture(gpu::Texture& texture, std::string_view purpose, gpu::Format format, glm::ivec2 size,
                       gpu::Filter filter = gpu::Filter::Nearest) {
    if (glm::ivec2(texture.size()) == size)
        return;
    texture = {}; // frees the old one first
    texture = gpu::Texture(purpose, format, size);
    texture.setSampling(filter);
}

} // namespace orbfill
