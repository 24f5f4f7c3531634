#pragma once

#include "renderer/picture.hpp"
#include "renderer/stage.hpp"

namespace orbfill {

/// How radiance becomes pixels.
struct Development {
    bool filmic = false;
    bool plainBackground = true;
    bool transparent = false;
    bool isMap = false;   ///< its values are stored as they are, not as sRGB
    glm::ivec2 origin{0}; ///< of a tile, within its picture
    const gpu::Texture* overlay = nullptr;
    std::optional<std::uint32_t> highlighted; ///< a sphere to ring
    std::optional<View> view;                 ///< needed for the ring

    static Development of(const Look& look, RenderPass pass, bool transparent);
};

/// Fills an RGBA8 texture of any size.
void develop(const Stage& stage, const gpu::Texture& radiance, const Development& development,
             const gpu::Texture& target);

/// Black, in the form that the format takes.
Picture blankPicture(PictureFormat format, glm::ivec2 size, const Development& development);

/// A rectangle of a texture, and where it goes in a picture.
struct Crop {
    glm::ivec2 from{0};
    glm::ivec2 size{0};
    glm::ivec2 to{0};
};

/// Brings RGBA textures to the host. It keeps its memory, as touching fresh pages takes longer than the copy.
class PixelReader {
public:
    /// The texture is developed for a picture of bytes, and radiance for one of floats.
    void copy(const gpu::Texture& texture, const Crop& crop, Picture& picture);

    /// Calls `take(pixel, rgba)` for each texel of the crop, with its pixel's number in a picture of this width.
    template <class Channel, class Take>
    void forEach(const gpu::Texture& texture, const Crop& crop, int pictureWidth, Take take) {
        auto& texels = std::get<std::vector<Channel>>(texels_);
        const std::size_t width = texture.size().x;
        texels.resize(4 * width * texture.size().y);
        texture.readBytes(std::as_writable_bytes(std::span(texels)));
        for (std::size_t y = 0; static_cast<int>(y) < crop.size.y; ++y) {
            const Channel* rgba = texels.data() + 4 * ((crop.from.y + y) * width + crop.from.x);
            const std::size_t first = (crop.to.y + y) * pictureWidth + crop.to.x;
            for (std::size_t pixel = first, end = first + crop.size.x; pixel < end; ++pixel, rgba += 4)
                take(pixel, rgba);
        }
    }

private:
    std::tuple<std::vector<std::uint8_t>, std::vector<float>> texels_;
};

} // namespace orbfill
