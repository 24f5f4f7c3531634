#include "packing/flow/carrying.hpp"

#include "shaders/flow/records.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <set>

namespace orbfill {
namespace {

glm::dmat4 voxelsToWorld(const Grid& grid) {
    return glm::scale(glm::translate(glm::dmat4(1), grid.toWorld(glm::dvec3(0))), glm::dvec3(grid.voxel));
}

std::optional<Node> shapeAlone(const Node& shape, std::span<const std::size_t> path) {
    if (!isPresent(shape))
        return std::nullopt;
    if (path.empty())
        return shape;
    const bool adds = shape.type->name == "union" || (shape.type->name == "subtract" && path.front() == 0);
    if (!adds || path.front() >= shape.get<Nodes>("children").size())
        return std::nullopt;
    std::optional<Node> inner = shapeAlone(shape.get<Nodes>("children")[path.front()], path.subspan(1));
    if (!inner)
        return std::nullopt;
    Node outer = shape;
    outer.get<Nodes>("children") = {std::move(*inner)};
    return outer;
}

glm::dmat4 placeOfCarrier(const Node& carrier, std::size_t depth) {
    return carrier.transform.matrix() *
           (depth > 0 ? placeOfCarrier(carrier.get<Nodes>("children").front(), depth - 1) : glm::dmat4(1));
}

/// From the world in one frame to the world in another.
glm::dmat4 carryBetween(const LayerRules& from, const LayerRules& to, const ShapePath& path) {
    const glm::dmat4 still(1);
    if (to.grid.wraps())
        return glm::scale(still, glm::mix(glm::dvec3(1), glm::dvec3(to.size) / glm::dvec3(from.size), to.wrap));
    const std::optional<Node> before = carrierAt(from, path);
    const std::optional<Node> after = carrierAt(to, path);
    if (!before || !after || placeOfCarrier(*before, path.size()) == placeOfCarrier(*after, path.size()))
        return still;
    const glm::dmat4 carry = placeOfCarrier(*after, path.size()) * glm::inverse(placeOfCarrier(*before, path.size()));
    constexpr double rounding = 1e-9;
    const bool leavesPlane = std::abs(carry[0].z) + std::abs(carry[1].z) > rounding;
    return to.place == Place::Flat && leavesPlane ? still : carry;
}

} // namespace

std::vector<ShapePath> carriersOf(const Animation& animation) {
    std::set<ShapePath> paths{{}};
    for (const auto& [key, track] : animation.keys) {
        const std::vector<std::string> steps = key.steps();
        auto step = std::ranges::find(steps, "container");
        if (step == steps.end())
            continue;
        ShapePath path;
        for (++step; *step == "children"; step += 2)
            path.push_back(std::stoul(step[1]));
        if ((*step == "position" || *step == "rotation" || *step == "scale") && paths.size() < glsl::mostCarriers)
            paths.insert(path);
    }
    return {paths.begin(), paths.end()};
}

std::optional<Node> carrierAt(const LayerRules& layer, const ShapePath& path) {
    const Node* container = layer.container.active();
    return container != nullptr && !layer.grid.wraps() ? shapeAlone(*container, path) : std::nullopt;
}

Carry::Carry(const LayerRules& from, const LayerRules& to, std::span<const ShapePath> carriers)
    : scale(double{from.grid.voxel} / to.grid.voxel) {
    for (const ShapePath& path : carriers) {
        const glm::dmat4 inWorld = carryBetween(from, to, path);
        matrices.push_back(inWorld == glm::dmat4(1) && from.grid == to.grid
                               ? inWorld
                               : glm::inverse(voxelsToWorld(to.grid)) * inWorld * voxelsToWorld(from.grid));
    }
}

bool Carry::isStill() const {
    return std::ranges::count(matrices, glm::dmat4(1)) == std::ssize(matrices);
}

} // namespace orbfill
