#include "packing/scene/layers.hpp"

#include "packing/scene/parameter.hpp"
#include "packing/spheres/sphere.hpp"

#include <algorithm>
#include <cmath>

namespace orbfill {
namespace {

KeyPath keyOfLeastRadius(const Population& population) {
    return KeyPath(population.sizes.empty() ? "radius.min" : "sizes");
}

/// Circles take no notice of the block's depth, but the grid has to hold their spheres.
float depthOfCircles(const LayerRules& layer) {
    float largest = std::min(layer.radius.max, 0.5F * std::min(layer.size.x, layer.size.y));
    for (const Pin& pin : layer.pinned)
        largest = std::max(largest, pin.hidden ? 0 : pin.radius);
    return 2 * largest;
}

/// `before` is the grid of the layer before, and `depth` what this one must span along z.
Grid gridOfLayer(const LayerRules& layer, const Grid* before, float depth) {
    const KeyPath least = keyOfLeastRadius(layer);
    const KeyPath voxel("voxel");
    // Decimal inputs such as 0.15 / 1.5 are not exact in binary; that must not add a voxel or refuse a scene.
    constexpr double rounding = 3e-7;
    const float largestVoxel = layer.radius.min / Grid::leastRadius;
    Grid grid{.voxel = layer.voxel.value_or(before != nullptr ? std::min(before->voxel, largestVoxel) : largestVoxel),
              .tile = layer.size * glm::vec3(layer.wrap)};
    if (grid.voxel > largestVoxel * (1 + rounding))
        throw Error("{}: {} is too large; a sphere needs {} voxels of radius, so {} {} allows at most {}", voxel,
                    grid.voxel, Grid::leastRadius, least, layer.radius.min, largestVoxel);
    const glm::dvec3 size(layer.size.x, layer.size.y, depth);
    for (int axis = 0; axis < 3; ++axis) {
        const double extent = std::ceil(size[axis] / grid.voxel * (1 - rounding)) + 2 * Grid::border;
        if (!(extent <= Grid::maxExtent))
            throw Error(
                "{0}: the grid would be {1:.0f} voxels along {2}, past the limit of {3}; shrink {0} or raise {4}",
                KeyPath("size"), extent, "xyz"[axis], Grid::maxExtent, layer.voxel ? voxel : least);
        grid.extent[axis] = static_cast<int>(extent);
    }
    return grid;
}

/// With no container, a skin lines the block's walls.
void lineTheBlock(LayerRules& layer) {
    Node box(*findNodeType(NodeKind::Shape, "box"));
    box.get<glm::vec3>("size") = layer.size * (1.0F + 2.0F * glm::vec3(layer.wrap)) - 0.02F * layer.grid.voxel;
    layer.container.held = {box};
    layer.inset = 1;
}

LayerRules inherited(const Rules& rules, std::uint32_t index) {
    LayerRules layer;
    static_cast<Population&>(layer) = rules.population(index);
    layer.index = index;
    layer.size = rules.size;
    layer.wrap = rules.wrap;
    layer.voxel = rules.voxel;
    layer.seed = rules.seed + 0x9e3779b9U * index;
    layer.gap = index == 0 ? rules.gap : rules.layers[index - 1].gap.value_or(rules.gap);
    if (layer.container.active() == nullptr)
        layer.container = rules.container;
    if (index == 0) {
        layer.pinned = rules.pinned;
        layer.pinnedFrom = rules.pinnedFrom;
    }
    if (!layer.sizes.empty()) {
        layer.radius = {layer.radii().x, layer.radii().y};
        layer.order = Order::Random;
    }
    return layer;
}

} // namespace

glm::vec2 Population::radii() const {
    glm::vec2 range(INFINITY, 0);
    for (const Size& size : sizes)
        if (size.share > 0)
            range = {std::min(range.x, size.least()), std::max(range.y, size.most())};
    return range.y > 0 ? range : glm::vec2(radius.min, radius.max);
}

double LayerRules::measureOf(double sphereRadius, const Piece* piece) const {
    if (piece != nullptr)
        return piece->measure * std::pow(sphereRadius, dimensions());
    return dimensions() == 3 ? sphereVolume(sphereRadius) : std::numbers::pi * sphereRadius * sphereRadius;
}

Message LayerRules::worded(const Message& message) const {
    return message.rekeyed([this](KeyPath key) {
        if (!sizes.empty() && KeyPath("radius").holds(key))
            key = KeyPath("sizes");
        Population any;
        const auto holdsKey = [&](const Parameter& row) { return KeyPath(std::string(row.info.key)).holds(key); };
        return index > 0 && std::ranges::any_of(parametersOf(any), holdsKey) ? keyOfLayer(index) / key.text() : key;
    });
}

std::vector<LayerRules> layersOf(const Rules& rules) {
    std::vector<LayerRules> layers;
    float depth = rules.size.z;
    for (std::uint32_t index = 0; index < rules.layerCount(); ++index) {
        if (index > 0 && rules.population(index).hidden)
            continue;
        LayerRules layer = inherited(rules, index);
        if (layer.place == Place::Flat)
            depth = layer.size.z = std::max(depth, depthOfCircles(layer));
        layer.wrap.z = layer.wrap.z && depth == rules.size.z;
        try {
            layer.grid = gridOfLayer(layer, layers.empty() ? nullptr : &layers.back().grid, depth);
        } catch (const Error& error) {
            throw Error(layer.worded(error.message()));
        }
        if (layer.place == Place::Surface && layer.container.active() == nullptr)
            lineTheBlock(layer);
        layers.push_back(std::move(layer));
    }
    return layers;
}

Grid gridOf(const Rules& rules) {
    return layersOf(rules).back().grid;
}

KeyPath keyOfLayer(std::size_t layer) {
    return layer == 0 ? KeyPath() : KeyPath("layers")[layer - 1];
}

std::string labelOfLayer(const Rules& rules, std::size_t layer) {
    const std::string& name = rules.population(layer).name;
    return name.empty() ? fmt::format("Layer {}", layer + 1) : name;
}

} // namespace orbfill
