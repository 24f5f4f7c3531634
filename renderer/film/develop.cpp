#include "renderer/film/develop.hpp"

#include "renderer/parts/stage_parts.hpp"

#include <algorithm>

namespace orbfill {

Development Development::of(const Look& look, bool transparent) {
    return {.filmic = look.render.toneMap == ToneMap::Filmic,
            .plainBackground = look.backdrop.background == Background::Colour && !transparent,
            .transparent = transparent};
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
        .run(target.size());
}

Picture blankPicture(PictureFormat format, glm::ivec2 size, bool transparent) {
    Picture picture{.size = size, .channels = transparent ? 4 : 3};
    const std::size_t values = static_cast<std::size_t>(size.x) * size.y * picture.channels;
    if (format == PictureFormat::Hdr)
        picture.radiance.resize(values);
    else
        picture.bytes.resize(values);
    return picture;
}

void copyPixels(const gpu::Texture& texture, glm::ivec2 from, glm::ivec2 size, Picture& picture, glm::ivec2 to) {
    const auto copyInto = [&]<class Channel>(std::vector<Channel>& values) {
        const std::vector<Channel> texels = texture.read<Channel>();
        for (std::ptrdiff_t y = 0; y < size.y; ++y) {
            const Channel* source = texels.data() + 4 * ((from.y + y) * texture.size().x + from.x);
            Channel* target = values.data() + picture.channels * ((to.y + y) * picture.size.x + to.x);
            for (int x = 0; x < size.x; ++x, source += 4)
                for (int channel = 0; channel < picture.channels; ++channel)
                    *target++ = std::max(source[channel], Channel{0});
        }
    };
    if (picture.bytes.empty())
        copyInto(picture.radiance);
    else
        copyInto(picture.bytes);
}

} // namespace orbfill
