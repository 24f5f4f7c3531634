#include "packing/scene/scene_checks.hpp"

#include "packing/base/error.hpp"
#include "packing/base/overloaded.hpp"
#include "packing/scene/key_path.hpp"
#include "packing/scene/parameter.hpp"
#include "packing/spheres/grid.hpp"

#include <algorithm>
#include <array>

namespace orbfill {
namespace {

constexpr Range unitRange{0, 1};

template <class Number>
void checkNumber(Number value, const Range& range, const KeyPath& path) {
    // A float such as 0.01 must meet the bound 0.01, which as a double it misses.
    using Compared = std::conditional_t<std::is_same_v<Number, float>, float, double>;
    const auto number = static_cast<Compared>(value);
    if (!(number >= static_cast<Compared>(range.min) && number <= static_cast<Compared>(range.max)))
        throw Error("{}: {} is out of range; it must be from {} to {}", path.text(), value, range.min, range.max);
}

template <class Vector>
void checkVector(Vector vector, const Range& range, const KeyPath& path) {
    for (int axis = 0; axis < 3; ++axis)
        checkNumber(vector[axis], range, path[axis]);
}

void checkLength(std::size_t length, const Range& range, const KeyPath& path) {
    if (static_cast<double>(length) < range.min)
        throw Error("{}: the list needs at least {}", path.text(), range.min);
    if (static_cast<double>(length) > range.max)
        throw Error("{}: the list has {} items, past the limit of {}", path.text(), length, range.max);
}

void checkCurve(const Curve& curve, const KeyPath& path) {
    checkLength(curve.points.size(), {1, maxStops}, path);
    for (std::size_t i = 0; i < curve.points.size(); ++i) {
        checkNumber(curve.points[i].x, unitRange, path[i][0]);
        checkNumber(curve.points[i].y, unitRange, path[i][1]);
        if (i > 0 && curve.points[i].x < curve.points[i - 1].x)
            throw Error("{}: the list must rise from 0 to 1, but this lies before the one above", path[i].text());
    }
}

void checkPalette(const Palette& palette, const KeyPath& path) {
    checkLength(palette.stops.size(), {1, maxStops}, path);
    for (std::size_t i = 0; i < palette.stops.size(); ++i) {
        checkNumber(palette.stops[i].at, {i > 0 ? palette.stops[i - 1].at : 0, 1}, path[i] / "at");
        checkVector(palette.stops[i].colour.srgb, unitRange, path[i] / "colour");
    }
}

/// Where the walk stands within one tree.
struct TreeWalk {
    KeyPath root;
    int depth = 0;
    int nodes = 0;
};

void checkMembers(const Parameters& members, const KeyPath& path, TreeWalk& tree);

void checkNodes(const NodeSlot& slot, const KeyPath& path, TreeWalk& tree) {
    if (tree.depth == 0)
        tree = {path};
    ++tree.depth;
    for (std::size_t i = 0; i < slot.nodes->size(); ++i) {
        checkTreeSize(tree.root.text(), tree.depth, ++tree.nodes);
        checkMembers(parametersOf((*slot.nodes)[i]), slot.many ? path[i] : path, tree);
    }
    --tree.depth;
}

void checkMembers(const Parameters& members, const KeyPath& path, TreeWalk& tree) {
    for (const Parameter& member : members) {
        const Range& range = member.info.range;
        const KeyPath key = path / member.info.key;
        const auto checkOptional = [&](const auto& value) {
            if (value)
                checkNumber(*value, range, key);
        };
        std::visit(Overloaded{
                       [&](float* value) { checkNumber(*value, range, key); },
                       [&](double* value) { checkNumber(*value, range, key); },
                       [&](std::uint32_t* value) { checkNumber(*value, range, key); },
                       [&](glm::vec3* value) { checkVector(*value, range, key); },
                       [&](glm::dvec3* value) { checkVector(*value, range, key); },
                       [&](std::optional<float>* value) { checkOptional(*value); },
                       [&](std::optional<std::uint32_t>* value) { checkOptional(*value); },
                       [&](Colour* value) { checkVector(value->srgb, unitRange, key); },
                       [&](Palette* value) { checkPalette(*value, key); },
                       [&](Curve* value) { checkCurve(*value, key); },
                       [&](const Group& group) { checkMembers(group.members, key, tree); },
                       [&](const List& list) {
                           checkLength(list.size(), range, key);
                           for (std::size_t i = 0; i < list.size(); ++i)
                               checkMembers(list.item(i), key[i], tree);
                       },
                       [&](const NodeSlot& slot) { checkNodes(slot, key, tree); },
                       [](const auto& /*anyValueWillDo*/) {},
                   },
                   member.slot);
    }
}

void collectFiles(const Parameters& members, std::vector<std::filesystem::path>& files) {
    for (const Parameter& member : members) {
        if (auto* const* path = std::get_if<std::filesystem::path*>(&member.slot); path && !(*path)->empty())
            files.push_back(**path);
        if (const auto* group = std::get_if<Group>(&member.slot))
            collectFiles(group->members, files);
        if (const auto* tree = std::get_if<NodeSlot>(&member.slot))
            for (Node& node : *tree->nodes)
                collectFiles(parametersOf(node), files);
    }
}

Effect effectOfMembers(const Parameters& before, const Parameters& after);

/// Before it is capped by the parameter's own effect: renaming a shape costs nothing, and recolouring never repacks.
Effect effectOfSlot(const Slot& before, const Slot& after) {
    constexpr Effect full = Effect::Reallocate;
    return std::visit(
        Overloaded{
            [&](auto* value) { return *value == *std::get<decltype(value)>(after) ? Effect::None : full; },
            [&](const Choice& choice) { return choice.chosen == std::get<Choice>(after).chosen ? Effect::None : full; },
            [&](const Group& group) { return effectOfMembers(group.members, std::get<Group>(after).members); },
            [&](const List& list) {
                const auto& other = std::get<List>(after);
                Effect effect = list.size() == other.size() ? Effect::None : full;
                for (std::size_t i = 0; effect != full && i < list.size(); ++i)
                    effect = std::max(effect, effectOfMembers(list.item(i), other.item(i)));
                return effect;
            },
            [&](const NodeSlot& slot) {
                Nodes& nodes = *slot.nodes;
                Nodes& others = *std::get<NodeSlot>(after).nodes;
                Effect effect = nodes.size() == others.size() ? Effect::None : full;
                for (std::size_t i = 0; effect != full && i < nodes.size(); ++i)
                    effect = nodes[i].type == others[i].type
                                 ? std::max(effect, effectOfMembers(parametersOf(nodes[i]), parametersOf(others[i])))
                                 : full;
                return effect;
            },
        },
        before);
}

Effect effectOfMembers(const Parameters& before, const Parameters& after) {
    Effect effect = Effect::None;
    for (std::size_t i = 0; i < before.size(); ++i)
        if (before[i].info.effect > effect)
            effect = std::max(effect, std::min(before[i].info.effect, effectOfSlot(before[i].slot, after[i].slot)));
    return effect;
}

template <class Part>
Effect effectOfPart(const Part& before, const Part& after) {
    if (before == after)
        return Effect::None;
    std::array bound{before, after};
    return effectOfMembers(parametersOf(bound[0]), parametersOf(bound[1]));
}

} // namespace

void checkTreeSize(std::string_view key, int depth, int nodes) {
    if (depth > maxTreeDepth)
        throw Error("{}: the tree is deeper than the limit of {} levels", key, maxTreeDepth);
    if (nodes > maxTreeNodes)
        throw Error("{}: the tree is larger than the limit of {} shapes and fields", key, maxTreeNodes);
}

void validate(const Scene& scene) {
    Scene bound = scene;
    TreeWalk tree;
    checkMembers(parametersOf(bound), {}, tree);
    if (const RadiusRule& radius = scene.rules.radius; radius.min > radius.max)
        throw Error("radius.min: {} is above radius.max, {}", radius.min, radius.max);
    gridOf(scene.rules);
    checkLength(scene.look.materials.size(), {0, maxMaterials}, KeyPath() / "materials");
    if (scene.look.section.normal == glm::vec3(0))
        throw Error("section.normal: [0, 0, 0] points nowhere");
}

std::vector<std::filesystem::path> filesOf(const Scene& scene) {
    Scene bound = scene;
    std::vector<std::filesystem::path> files;
    collectFiles(parametersOf(bound), files);
    return files;
}

Effect effectOfChange(const Scene& before, const Scene& after) {
    return std::max(effectOfPart(before.rules, after.rules), effectOfPart(before.look, after.look));
}

} // namespace orbfill
