#include "renderer/parts/lights.hpp"

#include "renderer/parts/paints.hpp"
#include "renderer/parts/studio_lights.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace orbfill {
namespace {

struct Brightness {
    glm::vec3 mean;
    glm::vec3 onGround;
};

glm::vec3 linear(const Colour& colour) {
    return glm::convertSRGBToLinear(colour.srgb);
}

Brightness useSunAndSky(gpu::Program& program, const Light& light, float gain) {
    const glm::vec3 zenith = gain * light.sky.strength * linear(light.sky.zenith);
    const glm::vec3 horizon = gain * light.sky.strength * linear(light.sky.horizon);
    const glm::vec3 sunlight = gain * light.sun.strength * linear(light.sun.colour);
    const glm::vec3 direction = directionOf(light.sun.azimuth, light.sun.elevation);
    const double radius = glm::radians(light.sun.size / 2.0);
    program.set("zenith", zenith)
        .set("horizon", horizon)
        .set("sunDirection", direction)
        .set("sunRadiance", sunlight / static_cast<float>(std::pow(std::sin(radius), 2)))
        .set("sunCap", static_cast<float>(1 - std::cos(radius)));
    // While it sets, the sun's light on the ground fades smoothly instead of ending as its centre goes down.
    const auto edge = static_cast<float>(std::sin(radius));
    const float risen = std::max(direction.y + edge, 0.0F);
    const float height = direction.y > edge ? direction.y : risen * risen / (4 * edge);
    return {(3.0F * horizon + zenith + sunlight) / 4.0F, (horizon + 2.0F * zenith) / 3.0F + height * sunlight};
}

/// The type's own number, of a Material or a Vessel.
template <class Finish>
float amountOf(const Finish& finish, float gain) {
    const float amounts[] = {finish.gloss,       0, finish.refraction, gain * finish.glow, finish.iridescence,
                             finish.translucency};
    return amounts[static_cast<int>(finish.type)];
}

/// Returns the brightest glow.
float useMaterials(gpu::Program& program, const Scene& scene, float gain) {
    std::vector<glm::vec4> table;
    float brightest = 0;
    for (const Material& material : materialsOf(scene)) {
        table.emplace_back(material.type, material.roughness, material.roughnessVariation, amountOf(material, gain));
        if (material.type == MaterialType::Emissive && material.weight > 0)
            brightest = std::max(brightest, table.back().w);
    }
    const Vessel& vessel = scene.look.vessel;
    if (vessel.type == MaterialType::Emissive && vessel.form != VesselForm::None)
        brightest = std::max(brightest, amountOf(vessel, gain));
    program.set("materialTable", table)
        .set("vesselFinish", glm::vec4(vessel.type, vessel.roughness, 0, amountOf(vessel, gain)))
        .set("vesselColour", linear(vessel.colour));
    return brightest;
}

} // namespace

void Lights::update(const Light& light, const Progress& progress) {
    const bool fromFile = !light.environment.path.empty();
    const decltype(source_) source{fromFile ? std::optional(FileVersion(light.environment.path)) : std::nullopt,
                                   fromFile ? StudioSetup::None : light.studio.setup};
    if (source == source_)
        return;
    environment_.reset();
    source_ = {};
    constexpr int longestSide = 4096;
    if (fromFile)
        environment_.emplace(loadPicture(light.environment.path, Encoding::Linear, longestSide, progress));
    else if (light.studio.setup != StudioSetup::None)
        environment_.emplace(studioPicture(light.studio.setup));
    source_ = source;
}

void Lights::bind(gpu::Program& program, const Scene& scene, const View& view) const {
    const Look& look = scene.look;
    const float gain = std::exp2(look.render.exposure);
    Brightness brightness{};
    if (environment_) {
        const bool inStudio = source_.second != StudioSetup::None;
        const float yaw = glm::degrees(std::atan2(-view.right.z, view.right.x));
        const float strength = gain * (inStudio ? look.light.studio.strength : look.light.environment.strength);
        const float rotation = inStudio ? yaw + look.light.studio.rotation : look.light.environment.rotation;
        environment_->bind(program);
        program.set("environmentStrength", strength).set("environmentTurns", std::remainder(rotation, 360.0F) / 360);
        brightness = {strength * environment_->mean(), strength * environment_->onGround()};
    } else {
        brightness = useSunAndSky(program, look.light, gain);
    }
    // The ground's light is shown relative to the open ground's. In the dark, glowing spheres would blow it out.
    const float glow = useMaterials(program, scene, gain);
    program.set("groundLight", glm::max(brightness.onGround, std::clamp(glow, 1e-6F, 0.25F)))
        .set("ambientLight", brightness.mean)
        .set("brightestBounce", 2 * (brightness.mean.r + brightness.mean.g + brightness.mean.b))
        .set("skyBackground", look.backdrop.background == Background::Sky)
        .set("backdropColour", linear(look.backdrop.colour));
}

} // namespace orbfill
