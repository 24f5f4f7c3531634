#include "app/cli/advice.hpp"

#include "packing/base/rounding.hpp"
#include "packing/scene/layers.hpp"
#include "packing/shapes/container_fit.hpp"
#include "renderer/camera.hpp"

namespace orbfill::cli {
namespace {

/// As `--set` takes it.
template <class Vector>
std::string listed(Vector vector) {
    return fmt::format("{},{},{}", vector.x, vector.y, vector.z);
}

std::string spanOf(const MeshBounds& bounds) {
    const glm::dvec3 half = bounds.size / 2.F;
    const double tolerance = 1e-3 * std::max({half.x, half.y, half.z});
    return fmt::format("The mesh spans {} to {} in its own coordinates. ",
                       listed(roundWithin(bounds.centre - half, tolerance)),
                       listed(roundWithin(bounds.centre + half, tolerance)));
}

} // namespace

std::string containerAdvice(const Rules& rules, bool nothingFits, Assets& assets, const Progress& progress) {
    const Node* shape = rules.container.active();
    const bool isMesh = shape != nullptr && orbfill::isMesh(*shape);
    ContainerFitter fitter(assets);
    const std::optional<CutOff> cut = fitter.cutOff(rules, progress);
    const std::optional<Node> fitted = cut || (isMesh && nothingFits) ? fitter.fitted(rules, progress) : std::nullopt;
    if (!fitted || fitted == *shape)
        return {};
    std::string advice = cut ? "The container reaches past the block, which cuts it off. " : "";
    if (isMesh)
        advice += spanOf(assets.meshBounds(shape->get<std::filesystem::path>("path")));
    advice += fmt::format("To fit it to the block: {}--set container.scale={} --set container.position={}",
                          isMesh ? "--set container.centred=true " : "", fitted->transform.scale,
                          listed(fitted->transform.position));
    if (cut && cut->grownBlock && !nothingFits)
        advice += fmt::format("\nOr to grow the block: --set size={}", listed(*cut->grownBlock));
    return advice;
}

std::vector<std::string> paintAdvice(const Scene& scene) {
    std::vector<std::string> advice;
    const auto check = [&](const Colouring& colour, const MaterialChoice& choice, const std::string& prefix) {
        constexpr std::string_view noField =
            "{0}{1}.by is field, but {0}{1}.field is unset, hidden or empty, so the spheres get one {2}.";
        if (colour.by == ColourBy::Field && colour.field.active() == nullptr)
            advice.push_back(fmt::format(noField, prefix, "colour", "colour"));
        if (choice.by == MaterialBy::Field && choice.field.active() == nullptr)
            advice.push_back(fmt::format(noField, prefix, "material_choice", "material"));
        if (colour.by == ColourBy::Image && colour.image.path.empty())
            advice.push_back(fmt::format(
                "{0}colour.by is image, but {0}colour.image.path is not set, so the spheres get one colour.", prefix));
    };
    check(scene.look.colour, scene.look.materialChoice, "");
    for (std::size_t index = 0; const Layer& layer : scene.rules.layers)
        check(layer.colour, layer.materialChoice, keyOfLayer(++index).text() + ".");
    return advice;
}

std::string tileAdvice(const Scene& scene) {
    const RenderSettings& render = scene.look.render;
    const glm::vec2 tile =
        tileInView(View(scene.look.camera, scene.rules.size, render.aspectRatio(), scene.rules.wrap), scene.rules.size);
    if (scene.look.camera.distance || tile.x == 0 || tile.y == 0)
        return {};
    const float tileWidth = static_cast<float>(render.height) * tile.x / tile.y;
    if (std::abs(std::remainder(static_cast<float>(render.width), tileWidth)) <= 0.5F)
        return {};
    return fmt::format("This picture will repeat only up and down. With --size {:.0f}x{} it repeats sideways too.",
                       tileWidth, render.height);
}

} // namespace orbfill::cli
