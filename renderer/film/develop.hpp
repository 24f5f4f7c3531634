#pragma once

#include "renderer/picture.hpp"
#include "renderer/stage.hpp"

namespace orbfill {

/// How radiance becomes pixels.
struct Development {
    bool filmic = false;
    bool plainBackground = true;
    bool transparent = false;
    glm::ivec2 origin{0}; ///< of a tile, within its picture
    const gpu::Texture* overlay = nullptr;
    std::optional<std::uint32_t> highlighted; ///< a sphere to ring
    std::optional<View> view;                 ///< needed for the ring

    static Development of(const Look& look, bool transparent);
};

/// Fills an RGBA8 texture of any size.
void develop(const Stage& stage, const gpu::Texture& radiance, const Development& development,
             const gpu::Texture& target);

/// Black, in the form that the format takes.
Picture blankPicture(PictureFormat format, glm::ivec2 size, bool transparent);

/// Copies a rectangle from a texture: developed for a picture of bytes, radiance for one of floats.
void copyPixels(const gpu::Texture& texture, glm::ivec2 from, glm::ivec2 size, Picture& picture, glm::ivec2 to);

} // namespace orbfill
