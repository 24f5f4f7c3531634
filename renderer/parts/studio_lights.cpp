#include "renderer/parts/studio_lights.hpp"

#include "renderer/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <numbers>

namespace orbfill {
namespace {

constexpr glm::vec3 warmLamp{1.05F, 0.99F, 0.92F};
constexpr glm::vec3 coolLamp{0.92F, 1.0F, 1.1F};

/// A rectangular lamp that faces the subject. Angles are in degrees.
struct Softbox {
    float azimuth; ///< 0 is at the camera, and 90 to its right
    float elevation;
    glm::vec2 size;
    float strength; ///< how bright white looks when it faces this lamp alone
    glm::vec3 colour{1};
    glm::vec2 panes{1};
};

struct Rig {
    std::vector<Softbox> lamps;
    float walls; ///< their radiance
};

Rig rigOf(StudioSetup setup) {
    if (setup == StudioSetup::Rim)
        return {{{-128, 18, {14, 62}, 1.5F, coolLamp},
                 {128, 18, {14, 62}, 1.5F, warmLamp},
                 {180, 62, {50, 16}, 0.45F},
                 {-28, 38, {38, 28}, 0.55F}},
                0.07F};
    if (setup == StudioSetup::Tent)
        return {{{0, 78, {84, 84}, 0.8F}, {-66, 12, {44, 54}, 0.36F}, {66, 12, {44, 54}, 0.26F}}, 0.36F};
    if (setup == StudioSetup::Window)
        return {{{-52, 32, {38, 44}, 1.45F, {0.98F, 1.0F, 1.04F}, {2, 2}}, {75, 10, {70, 60}, 0.16F, warmLamp}}, 0.24F};
    return {{{-44, 38, {40, 32}, 1.25F, warmLamp}, {68, 16, {16, 52}, 0.3F, coolLamp}, {155, 48, {44, 14}, 0.4F}},
            0.2F};
}

/// 1 on the lamp's face, a little less towards its soft edges, and 0 beside it. `place` runs from -1 to 1 across it.
float faceOf(const Softbox& lamp, glm::vec2 place) {
    constexpr float edgeDegrees = 1.5F;
    constexpr float barDegrees = 1.2F;
    const glm::vec2 halfSize = lamp.size / 2.0F;
    const glm::vec2 inPane = glm::fract((0.5F * place + 0.5F) * lamp.panes) * 2.0F - 1.0F;
    const glm::vec2 toEdge =
        (1.0F - glm::abs(inPane)) * halfSize / lamp.panes - barDegrees * glm::sign(lamp.panes - 1.0F);
    const glm::vec2 lit = glm::smoothstep(0.0F, edgeDegrees, toEdge);
    return lit.x * lit.y * (1 - 0.22F * glm::dot(place, place));
}

glm::vec3 directionOfTexel(glm::ivec2 texel, glm::ivec2 size) {
    const glm::vec2 place = (glm::vec2(texel) + 0.5F) / glm::vec2(size);
    return directionOf(360 * (1 - place.x), 90 - 180 * place.y);
}

void addLamp(LoadedPicture& picture, std::span<const glm::vec3> directions, const Softbox& lamp) {
    const glm::vec3 ahead = directionOf(lamp.azimuth, lamp.elevation);
    const glm::vec3 right = directionOf(lamp.azimuth + 90, 0);
    const glm::vec3 up = glm::cross(ahead, right);
    const glm::vec2 reach = glm::tan(glm::radians(lamp.size / 2.0F));
    const float leastFacing = 1 / glm::length(glm::vec3(reach, 1));
    const double texelArea = 2 * std::numbers::pi * std::numbers::pi / static_cast<double>(directions.size());

    std::vector<std::pair<std::size_t, float>> lit;
    double irradiance = 0;
    for (std::size_t texel = 0; texel < directions.size(); ++texel) {
        const glm::vec3 direction = directions[texel];
        const float facing = glm::dot(direction, ahead);
        if (facing < leastFacing)
            continue;
        const glm::vec2 place = glm::vec2(glm::dot(direction, right), glm::dot(direction, up)) / (facing * reach);
        if (std::abs(place.x) < 1 && std::abs(place.y) < 1) {
            lit.emplace_back(texel, faceOf(lamp, place));
            irradiance += lit.back().second * facing * std::hypot(direction.x, direction.z) * texelArea;
        }
    }
    const glm::vec3 radiance = lamp.colour * static_cast<float>(lamp.strength * std::numbers::pi / irradiance);
    for (const auto& [texel, share] : lit)
        picture.texels[texel] += glm::vec4(share * radiance, 0);
}

} // namespace

LoadedPicture studioPicture(StudioSetup setup) {
    const Rig rig = rigOf(setup);
    LoadedPicture picture{{1024, 512}, {}};
    std::vector<glm::vec3> directions;
    for (int y = 0; y < picture.size.y; ++y)
        for (int x = 0; x < picture.size.x; ++x) {
            directions.push_back(directionOfTexel({x, y}, picture.size));
            picture.texels.emplace_back(glm::vec3(rig.walls * (1 + 0.3F * directions.back().y)), 1);
        }
    for (const Softbox& lamp : rig.lamps)
        addLamp(picture, directions, lamp);
    return picture;
}

} // namespace orbfill
