#include "renderer/film/develop.hpp"

#include "renderer/parts/stage_parts.hpp"

#include <algorithm>
#include <cstring>

namespace orbfill {

Development Development::of(const Look& look, RenderPass pass, bool transparent) {
    return {.filmic = pass == RenderPass::Picture && look.render.toneMap == ToneMap::Filmic,
            .plainBackground = look.backdrop.background == Background::Colour && !transparent,
            .transparent = transparent,
            .isMap = pass == RenderPass::Normal || pass == RenderPass::Height};
}

void develop(const Stage& stage, const gpu::Texture& radiance, const Development& development,
             const gpu::Texture& target) {
    gpu::Program& program = stage.parts().program({"render/develop.comp.glsl"});
    stage.spheres().bind(program);
    if (development.view)
        stage.parts().useView(program, *development.view);
    else
        program.set("rayOrigins", glm::mat3(0)).set("rayDirections", glm::mat3(0));
    program.bind("radiance", radiance)
        .bind("developed", target)
        .bind("overlay", development.overlay != nullptr ? *development.overlay : radiance)
        .set("hasOverlay", development.overlay != nullptr)
        .set("highlighted", development.highlighted.value_or(allSpheres))
        .set("origin", development.origin)
        .set("filmic", development.filmic)
        .set("plainBackground", development.plainBackground)
        .set("transparent", development.transparent)
        .set("isMap", development.isMap)
        .run(target.size());
}

Picture blankPicture(PictureFormat format, glm::ivec2 size, const Development& development) {
    Picture picture{.size = size, .channels = development.transparent ? 4 : 3, .isMap = development.isMap};
    const std::size_t values = static_cast<std::size_t>(size.x) * size.y * picture.channels;
    if (isLinear(format))
        picture.radiance.resize(values);
    else
        picture.bytes.resize(values);
    return picture;
}

void PixelReader::copy(const gpu::Texture& texture, const Crop& crop, Picture& picture) {
    const auto copyBytes = [&]<std::size_t channels>() {
        forEach<std::uint8_t>(texture, crop, picture.size.x,
                              [bytes = picture.bytes.data()](std::size_t pixel, const std::uint8_t* rgba) {
                                  std::memcpy(bytes + channels * pixel, rgba, channels);
                              });
    };
    if (picture.bytes.empty())
        forEach<float>(texture, crop, picture.size.x, [&](std::size_t pixel, const float* rgba) {
            for (int channel = 0; channel < picture.channels; ++channel)
                picture.radiance[picture.channels * pixel + channel] = std::max(rgba[channel], 0.0F);
        });
    else if (picture.channels == 4)
        copyBytes.operator()<4>();
    else
        copyBytes.operator()<3>();
}

} // namespace orbfill
