#include "app/editor/model/tree_edits.hpp"

#include "app/editor/model/layer_edits.hpp"
#include "app/editor/model/placement.hpp"
#include "app/editor/model/track_edits.hpp"
#include "packing/base/error.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace orbfill::editor {
namespace {

template <class T>
auto iteratorAt(std::vector<T>& items, std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(std::min(index, items.size()));
}

/// Puts `wrapper` in the place of a node, which becomes its first child.
void wrap(Scene& scene, const NodePath& path, Node wrapper) {
    Node& node = *resolve(scene, path);
    const std::string_view inside = *childArgument(wrapper, node.type->kind);
    wrapper.get<Nodes>(inside) = {std::move(node)};
    node = std::move(wrapper);
    putTracks(scene, NodePath{path.key() / inside}.key(), takeTracks(scene, path.key()));
}

Tracks removeNode(Scene& scene, const NodePath& path) {
    const NodeSlot slot = *resolve(scene, path.slot);
    slot.nodes->erase(iteratorAt(*slot.nodes, path.index));
    return slot.many ? closeGap(scene, path.slot, path.index) : takeTracks(scene, path.slot);
}

NodePath insertWithTracks(Scene& scene, const NodePath& at, Node node, const Tracks& tracks) {
    NodePath path = insertNode(scene, at, std::move(node));
    putTracks(scene, path.key(), tracks);
    return path;
}

} // namespace

Node makeNode(const NodeType& type, Scene& scene, const KeyPath& slot) {
    const glm::vec3 size = scene.rules.size;
    const float depth = scene.rules.place == Place::Flat ? size.x : size.z;
    const float room = isInCell(scene, slot) ? 0.5F : std::min({size.x, size.y, depth});
    const float factor = room / longestSide(Rules{}) / glm::length(glm::vec3(frameOf(scene, slot)[0]));
    Node node(type);
    for (std::size_t index = 0; index < node.arguments.size(); ++index) {
        if (!type.arguments[index].info.range.worldLength)
            continue;
        if (auto* length = std::get_if<float>(&node.arguments[index]))
            *length *= factor;
        if (auto* lengths = std::get_if<glm::vec3>(&node.arguments[index]))
            *lengths *= factor;
    }
    return node;
}

std::optional<std::string_view> childArgument(const Node& node, NodeKind kind) {
    for (const ArgumentSpec& spec : node.type->arguments)
        if (std::holds_alternative<Nodes>(spec.initial) && spec.holds == kind)
            return spec.info.key;
    return std::nullopt;
}

NodePath insertNode(Scene& scene, const NodePath& at, Node node) {
    const NodeSlot slot = *resolve(scene, at.slot);
    if (!slot.many && !slot.nodes->empty()) {
        Node& group = slot.nodes->front();
        wrap(scene, {at.slot}, Node(*findNodeType(slot.kind, slot.kind == NodeKind::Shape ? "union" : "multiply")));
        return insertNode(scene, {at.slot / *childArgument(group, slot.kind), at.index}, std::move(node));
    }
    const std::size_t index = std::min(at.index, slot.nodes->size());
    slot.nodes->insert(iteratorAt(*slot.nodes, index), std::move(node));
    if (slot.many)
        openGap(scene, at.slot, index);
    return {at.slot, index};
}

NodePath addNode(Scene& scene, const std::variant<KeyPath, NodePath>& target, Node node) {
    if (const auto* path = std::get_if<KeyPath>(&target)) {
        const NodeSlot slot = *resolve(scene, *path);
        if (slot.many || slot.nodes->empty())
            return insertNode(scene, {*path, slot.nodes->size()}, std::move(node));
        return addNode(scene, NodePath{*path}, std::move(node));
    }
    const auto& path = std::get<NodePath>(target);
    Node& selected = *resolve(scene, path);
    const NodeKind kind = node.type->kind;
    if (childArgument(node, kind)) {
        wrap(scene, path, std::move(node));
        return path;
    }
    if (const auto inside = childArgument(selected, kind); inside && resolve(scene, path.key() / *inside)->many)
        return addNode(scene, path.key() / *inside, std::move(node));
    return insertNode(scene, {path.slot, path.index + 1}, std::move(node));
}

void changeType(Scene& scene, const NodePath& path, const NodeType& type) {
    Node& old = *resolve(scene, path);
    Node node = makeNode(type, scene, path.slot);
    keepSharedKeys(old, node);
    // An operator that takes a plain node's place would have nothing to work on.
    if (childArgument(node, type.kind) && !childArgument(old, type.kind))
        wrap(scene, path, makeNode(type, scene, path.slot));
    else
        old = std::move(node);
}

bool canMove(Scene& scene, const NodePath& from, const KeyPath& to) {
    const NodeSlot slot = *resolve(scene, to);
    return slot.kind == resolve(scene, from)->type->kind && !from.key().holds(to);
}

NodePath moveNode(Scene& scene, const NodePath& from, NodePath to) {
    Node node = *resolve(scene, from);
    const glm::dmat4 oldFrame = frameOf(scene, from.slot);
    const glm::dmat4 newFrame = frameOf(scene, to.slot);
    if (node.type->kind == NodeKind::Shape && oldFrame != newFrame)
        node.transform = transformOf(glm::inverse(newFrame) * oldFrame * node.transform.matrix());
    const Tracks tracks = removeNode(scene, from);

    // The siblings after the one removed have moved up, and `to` may be among them or below one.
    if (to.slot == from.slot && to.index > from.index)
        --to.index;
    for (std::size_t later = from.index + 1; later <= resolve(scene, from.slot)->nodes->size(); ++later)
        if (from.slot[later].holds(to.slot))
            to.slot = to.slot.moved(from.slot[later], from.slot[later - 1]);
    return insertWithTracks(scene, to, std::move(node), tracks);
}

std::optional<std::size_t> selectedLayer(const Scene& scene, const Selection& selection) {
    const bool isLayer = std::holds_alternative<LayerIndex>(selection) || selection == Selection(Section{});
    return isLayer && !scene.rules.layers.empty() && layerOf(selection) < scene.rules.layerCount()
               ? std::optional(layerOf(selection))
               : std::nullopt;
}

Selection removeSelected(Scene& scene, const Selection& selection) {
    if (const auto layer = selectedLayer(scene, selection))
        return removeLayer(scene, *layer);
    if (const auto* pin = std::get_if<PinIndex>(&selection))
        eraseItem(scene, KeyPath("pinned"), pin->index);
    if (const auto* path = std::get_if<NodePath>(&selection))
        removeNode(scene, *path);
    return nearestExisting(scene, selection);
}

Selection duplicateSelected(Scene& scene, const Selection& selection) {
    if (const auto layer = selectedLayer(scene, selection))
        return duplicateLayer(scene, *layer);
    if (const auto* path = std::get_if<NodePath>(&selection))
        return insertWithTracks(scene, {path->slot, path->index + 1}, *resolve(scene, *path),
                                copyTracks(scene, path->key()));
    if (const auto* chosen = std::get_if<PinIndex>(&selection)) {
        // Pins may not overlap, so the copy stands beside the original, towards the block's centre.
        const Pin pin = scene.rules.pinned[chosen->index];
        const glm::vec3 inwards = pin.position == glm::vec3(0) ? glm::vec3(1, 0, 0) : -glm::normalize(pin.position);
        return addPin(scene.rules, pin.position + inwards * (2.02F * pin.radius + scene.rules.gap), pin.radius);
    }
    return selection;
}

std::optional<Tag> tagOf(Scene& scene, const Selection& selection) {
    if (const auto layer = selectedLayer(scene, selection))
        return Tag{&scene.rules.population(*layer).name, &scene.rules.population(*layer).hidden};
    if (const auto* chosen = std::get_if<PinIndex>(&selection); chosen && chosen->index < scene.rules.pinned.size())
        return Tag{&scene.rules.pinned[chosen->index].name, &scene.rules.pinned[chosen->index].hidden};
    if (const auto* path = std::get_if<NodePath>(&selection))
        if (Node* node = resolve(scene, *path))
            return Tag{&node->name, &node->hidden};
    return std::nullopt;
}

PinIndex movePin(Scene& scene, PinIndex from, std::size_t to) {
    Rules& rules = scene.rules;
    const Pin pin = rules.pinned[from.index];
    const std::size_t index = to > from.index ? to - 1 : to;
    rules.pinned.erase(iteratorAt(rules.pinned, from.index));
    rules.pinned.insert(iteratorAt(rules.pinned, index), pin);
    const KeyPath pins("pinned");
    const Tracks tracks = closeGap(scene, pins, from.index);
    openGap(scene, pins, index);
    putTracks(scene, pins[index], tracks);
    return {index};
}

PinIndex addPin(Rules& rules, glm::vec3 position, float radius) {
    const bool isFlat = rules.place == Place::Flat;
    const glm::vec3 half = 0.5F * glm::vec3(rules.size.x, rules.size.y, isFlat ? rules.size.x : rules.size.z);
    position.z = isFlat ? 0 : position.z;
    radius = std::min({radius, half.x, half.y, half.z});
    position = glm::clamp(position, radius - half, half - radius);
    for (const Pin& pin : rules.pinned)
        if (!pin.hidden)
            radius = std::min(radius, 0.999F * glm::distance(position, pin.position) - pin.radius - rules.gap);
    if (radius < rules.radii().x)
        throw Error("There is no room for a pin there: another pin is in the way.");
    rules.pinned.push_back({position, radius});
    return {rules.pinned.size() - 1};
}

} // namespace orbfill::editor
