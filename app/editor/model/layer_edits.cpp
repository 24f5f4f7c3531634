#include "app/editor/model/layer_edits.hpp"

#include "app/editor/model/placement.hpp"
#include "app/editor/model/track_edits.hpp"
#include "packing/base/rounding.hpp"
#include "packing/scene/layers.hpp"

#include <utility>

namespace orbfill::editor {
namespace {

struct KeyedLayer : Layer {
    Tracks tracks{};
};

/// The first among them, as a layer that takes all that it can from the scene. Their tracks leave the scene.
std::vector<KeyedLayer> takeAllLayers(Scene& scene) {
    std::vector<KeyedLayer> layers{{Layer{static_cast<const Population&>(scene.rules)}}};
    layers.front().container = {};
    Scene own;
    for (const Parameter& row : parametersOf(scene.rules.population(0)))
        if (const KeyPath key = KeyPath() / row.info.key; key != containerSlot())
            putTracks(own, key, takeTracks(scene, key));
    layers.front().tracks = copyTracks(own, {});
    for (const Layer& layer : scene.rules.layers)
        layers.push_back({layer, takeTracks(scene, keyOfLayer(layers.size()))});
    return layers;
}

/// What the first has of its own becomes the scene's, so those that had the scene's are given copies.
void setAllLayers(Scene& scene, std::vector<KeyedLayer> layers) {
    const KeyedLayer first = layers.front();
    layers.erase(layers.begin());
    Rules& rules = scene.rules;
    Look& look = scene.look;
    const bool ownsContainer = !first.container.held.empty();
    OptionalNode container = rules.container;
    if (ownsContainer && container.held.empty()) { // no container is the whole block
        container.held = {Node(*findNodeType(NodeKind::Shape, "box"))};
        container.held.front().get<glm::vec3>("size") = rules.size;
    }
    const auto tracksGivenUp = [&](const char* key, bool firstOwnsIt) {
        return firstOwnsIt ? takeTracks(scene, KeyPath(key)) : Tracks();
    };
    const std::map<std::string_view, Tracks> givenUp{
        {"container", tracksGivenUp("container", ownsContainer)},
        {"gap", tracksGivenUp("gap", first.gap.has_value())},
        {"colour", tracksGivenUp("colour", first.hasColour)},
        {"materials", tracksGivenUp("materials", !first.materials.empty())}};
    for (std::size_t index = 0; Layer & layer : layers) {
        const auto inherit = [&, key = keyOfLayer(++index)](std::string_view part, auto&& own, const auto& scenes) {
            own = scenes;
            putTracks(scene, key / part, givenUp.at(part));
        };
        if (ownsContainer && layer.container.held.empty())
            inherit("container", layer.container, container);
        if (first.gap && !layer.gap)
            inherit("gap", layer.gap, rules.gap);
        if (first.hasColour && !std::exchange(layer.hasColour, true))
            inherit("colour", layer.colour, look.colour);
        if (!first.materials.empty() && layer.materials.empty())
            inherit("materials", std::tie(layer.materials, layer.materialChoice),
                    std::tie(look.materials, look.materialChoice));
    }
    putTracks(scene, {}, first.tracks);
    for (std::size_t index = 0; index < layers.size(); ++index)
        putTracks(scene, keyOfLayer(index + 1), layers[index].tracks);
    static_cast<Population&>(rules) = first;
    rules.hidden = rules.hidden && !layers.empty(); // or nothing could show it again
    rules.container = ownsContainer ? first.container : container;
    rules.gap = first.gap.value_or(rules.gap);
    if (first.hasColour)
        look.colour = first.colour;
    if (!first.materials.empty())
        std::tie(look.materials, look.materialChoice) = std::tie(first.materials, first.materialChoice);
    rules.layers.assign(layers.begin(), layers.end());
}

auto layerAt(std::vector<KeyedLayer>& layers, std::size_t index) {
    return layers.begin() + static_cast<std::ptrdiff_t>(index);
}

float tidy(float radius) {
    return static_cast<float>(roundToDigits(radius, 2));
}

} // namespace

Selection addLayer(Scene& scene) {
    const Population& last = scene.rules.population(scene.rules.layers.size());
    const glm::vec2 radii = last.radii();
    Layer layer;
    layer.place = last.place == Place::Flat ? Place::Flat : Place::Volume;
    layer.order = Order::LargestFirst;
    layer.radius = last.place == Place::Surface ? RadiusRule{radii.x, tidy(4 * radii.y)}
                                                : RadiusRule{tidy(0.7F * radii.x), radii.x};
    layer.hasColour = true;
    layer.colour.palette = namedPalettes()[(2 + 2 * scene.rules.layers.size()) % namedPalettes().size()].palette;
    scene.rules.layers.push_back(layer);
    return LayerIndex{scene.rules.layers.size()};
}

Selection moveLayer(Scene& scene, std::size_t from, std::size_t to) {
    std::vector<KeyedLayer> layers = takeAllLayers(scene);
    const KeyedLayer moved = layers[from];
    to -= to > from ? 1 : 0;
    layers.erase(layerAt(layers, from));
    layers.insert(layerAt(layers, to), moved);
    setAllLayers(scene, std::move(layers));
    return selectionOfLayer(to);
}

Selection duplicateLayer(Scene& scene, std::size_t layer) {
    std::vector<KeyedLayer> layers = takeAllLayers(scene);
    layers.insert(layerAt(layers, layer + 1), KeyedLayer(layers[layer]));
    setAllLayers(scene, std::move(layers));
    return LayerIndex{layer + 1};
}

Selection removeLayer(Scene& scene, std::size_t layer) {
    if (!scene.rules.layers.empty()) {
        std::vector<KeyedLayer> layers = takeAllLayers(scene);
        layers.erase(layerAt(layers, layer));
        setAllLayers(scene, std::move(layers));
    }
    return selectionOfLayer(std::max<std::size_t>(layer, 1) - 1);
}

Selection addPiece(Scene& scene, std::size_t layer, const PieceRule& piece) {
    Population& population = scene.rules.population(layer);
    const float least = tidy(longestSide(scene.rules) / 24);
    if (RadiusRule& radius = population.radius; population.pieces.empty() && radius.min < least) {
        radius.max = least * std::min(radius.max / radius.min, 2.F);
        radius.min = least;
        population.darts = {};
    }
    population.pieces.push_back(piece);
    return selectionOfLayer(layer);
}

void startMix(Population& population) {
    const float least = population.radius.min;
    population.sizes = {{least, {}, {}, 0.9F},
                        {tidy(std::clamp(population.radius.max, 1.5F * least, 3 * least)), {}, {}, 0.1F}};
}

} // namespace orbfill::editor
