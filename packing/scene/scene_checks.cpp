#include "packing/scene/scene_checks.hpp"

#include "packing/base/overloaded.hpp"
#include "packing/scene/keyframes.hpp"
#include "packing/scene/layers.hpp"
#include "packing/scene/parameter_walk.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace orbfill {
namespace {

template <class Vector>
void checkVector(Vector vector, const Range& range, const KeyPath& path) {
    for (int axis = 0; axis < 3; ++axis)
        checkNumber(vector[axis], range, path[axis]);
}

void checkLength(std::size_t length, const Range& range, const KeyPath& path) {
    if (static_cast<double>(length) < range.min)
        throw Error("{}: the list needs at least {}", path, range.min);
    if (static_cast<double>(length) > range.max)
        throw Error("{}: the list has {} items, past the limit of {}", path, length, range.max);
}

void checkCurve(const Curve& curve, const KeyPath& path) {
    checkLength(curve.points.size(), {1, maxStops}, path);
    for (std::size_t i = 0; i < curve.points.size(); ++i) {
        checkNumber(curve.points[i].x, zeroToOne, path[i][0]);
        checkNumber(curve.points[i].y, zeroToOne, path[i][1]);
        if (i > 0 && curve.points[i].x < curve.points[i - 1].x)
            throw Error("{}: the list must rise from 0 to 1, but this lies before the one above", path[i]);
    }
}

void checkPalette(const Palette& palette, const KeyPath& path) {
    checkLength(palette.stops.size(), {1, maxStops}, path);
    for (std::size_t i = 0; i < palette.stops.size(); ++i) {
        checkNumber(palette.stops[i].at, {i > 0 ? palette.stops[i - 1].at : 0, 1}, path[i] / "at");
        checkVector(palette.stops[i].colour.srgb, zeroToOne, path[i] / "colour");
    }
}

/// Of the parameter itself, and not of those that it holds.
void checkValue(const Parameter& member, const KeyPath& key) {
    const Range& range = member.info.range;
    std::visit(Overloaded{
                   [&](std::floating_point auto* value) { checkNumber(*value, range, key); },
                   [&](std::uint32_t* value) { checkNumber(*value, range, key); },
                   [&]<class T>(glm::vec<3, T>* value) { checkVector(*value, range, key); },
                   [&]<class T>(std::optional<T>* value) {
                       if (*value)
                           checkNumber(**value, range, key);
                   },
                   [&](Colour* value) { checkVector(value->srgb, zeroToOne, key); },
                   [&](Palette* value) { checkPalette(*value, key); },
                   [&](Curve* value) { checkCurve(*value, key); },
                   [&](const List& list) { checkLength(list.size(), range, key); },
                   [](const auto& /*anyValueWillDo*/) {},
               },
               member.slot);
}

void checkTree(const Nodes& nodes, const KeyPath& root, int depth, int& count) {
    for (const Node& node : nodes) {
        checkTreeSize(root, depth, ++count);
        for (const Argument& argument : node.arguments)
            if (const auto* below = std::get_if<Nodes>(&argument))
                checkTree(*below, root, depth + 1, count);
    }
}

void checkSizes(const std::vector<Size>& sizes, const KeyPath& key) {
    double shares = 0;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const Size& size = sizes[index];
        if (size.radius ? size.min || size.max : !size.min || !size.max)
            throw Error("{}: give either a radius, or a min and a max", key[index]);
        if (size.least() > size.most())
            throw Error("{}: {} is above its max, {}", key[index] / "min", size.least(), size.most());
        shares += size.share;
    }
    if (!sizes.empty() && shares == 0)
        throw Error("{}: the shares sum to nothing; give at least one a share above 0", key);
}

void checkPopulation(const Population& population, const Rules& rules, const KeyPath& key) {
    if (const RadiusRule& radius = population.radius; radius.min > radius.max)
        throw Error("{}: {} is above {}, {}", key / "radius.min", radius.min, key / "radius.max", radius.max);
    checkSizes(population.sizes, key / "sizes");
    if (!population.pieces.empty() && std::ranges::max(population.pieces, {}, &PieceRule::share).share == 0)
        throw Error("{}: the shares sum to nothing; give at least one a share above 0", key / "pieces");
    if (population.orientation.direction == glm::vec3(0))
        throw Error("{}: [0, 0, 0] points nowhere", key / "orientation.direction");
    if (population.settle == Settle::Gravity && rules.wrap.y)
        throw Error("{}: a block that wraps along y has no floor for spheres to rest on; unwrap y, or change {}",
                    KeyPath("wrap"), key / "settle");
}

void checkMaterialCount(const Scene& scene) {
    std::size_t count = std::max<std::size_t>(scene.look.materials.size(), 1);
    for (std::size_t index = 0; index < scene.rules.layers.size(); ++index)
        if (count += scene.rules.layers[index].materials.size(); count > maxMaterials)
            throw Error("{}: with these the scene has {} materials, past the limit of {} for all layers together",
                        keyOfLayer(index + 1) / "materials", count, maxMaterials);
}

void checkPieceCount(const Rules& rules) {
    std::size_t count = 0;
    for (std::size_t layer = 0; layer < rules.layerCount(); ++layer)
        if (count += rules.population(layer).pieces.size(); count > glsl::maxPieces)
            throw Error("{}: with these the scene has {} kinds of piece, past the limit of {} for all layers together",
                        keyOfLayer(layer) / "pieces", count, glsl::maxPieces);
}

Effect effectOfMembers(const Parameters& before, const Parameters& after);

/// Before it is capped by the parameter's own effect: renaming a shape costs nothing, and recolouring never repacks.
Effect effectOfSlot(const Slot& before, const Slot& after) {
    const bool same = std::visit(
        Overloaded{
            [&](auto* value) { return *value == *std::get<decltype(value)>(after); },
            [&](const Choice& choice) { return choice.chosen == std::get<Choice>(after).chosen; },
            [&](const NodeSlot& tree) {
                return std::ranges::equal(*tree.nodes, *std::get<NodeSlot>(after).nodes, {}, &Node::type, &Node::type);
            },
            [&](const Group& group) { return group.isGiven() == std::get<Group>(after).isGiven(); },
            [&](const List& list) { return list.size() == objectsIn(after); },
        },
        before);
    Effect effect = same ? Effect::None : Effect::Reallocate;
    for (std::size_t object = 0; effect != Effect::Reallocate && object < objectsIn(before); ++object)
        effect = std::max(effect, effectOfMembers(membersOf(before, object), membersOf(after, object)));
    return effect;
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

void checkTreeSize(const KeyPath& key, int depth, int nodes) {
    if (depth > maxTreeDepth)
        throw Error("{}: the tree is deeper than the limit of {} levels", key, maxTreeDepth);
    if (nodes > maxTreeNodes)
        throw Error("{}: the tree is larger than the limit of {} shapes and fields", key, maxTreeNodes);
}

void validate(const Scene& scene) {
    Scene bound = scene;
    const Parameters all = parametersOf(bound);
    forEachSlot<NodeSlot>(all, [](const NodeSlot& tree, const ParameterInfo&, const KeyPath& key) {
        int count = 0;
        checkTree(*tree.nodes, key, 1, count);
    });
    forEachParameter(all, [](const Parameter& member, const KeyPath& key) {
        checkValue(member, key);
        return true;
    });
    for (std::size_t layer = 0; layer < scene.rules.layerCount(); ++layer)
        checkPopulation(scene.rules.population(layer), scene.rules, keyOfLayer(layer));
    gridOf(scene.rules);
    checkMaterialCount(scene);
    checkPieceCount(scene.rules);
    checkTracks(scene);
    if (scene.look.section.normal == glm::vec3(0))
        throw Error("{}: [0, 0, 0] points nowhere", KeyPath("section.normal"));
}

std::vector<std::filesystem::path> filesOf(const Scene& scene) {
    Scene bound = scene;
    std::vector<std::filesystem::path> files;
    forEachSlot<std::filesystem::path*>(parametersOf(bound), [&](auto* file, const ParameterInfo&, const KeyPath&) {
        if (!file->empty())
            files.push_back(*file);
    });
    return files;
}

Message aboutItsFile(Message message, const Scene& scene) {
    if (message.empty() || message.subject())
        return message;
    Scene bound = scene;
    const std::string text = message.text();
    forEachSlot<std::filesystem::path*>(parametersOf(bound), [&](auto* file, const ParameterInfo&, const KeyPath& key) {
        if (!file->empty() && text.find(file->string()) != std::string::npos)
            message = message.about(key);
    });
    return message;
}

Effect effectOfChange(const Rules& before, const Rules& after) {
    return effectOfPart(before, after);
}

Effect effectOfChange(const Scene& before, const Scene& after) {
    return std::max({effectOfPart(before.rules, after.rules), effectOfPart(before.look, after.look),
                     effectOfPart(before.animation, after.animation)});
}

} // namespace orbfill
