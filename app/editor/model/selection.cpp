#include "app/editor/model/selection.hpp"
#include "packing/base/overloaded.hpp"
#include "packing/base/words.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace orbfill::editor {

Selection selectionOfLayer(std::size_t layer) {
    return layer == 0 ? Selection(Section{}) : LayerIndex{layer};
}

std::size_t layerOf(const KeyPath& key) {
    const std::vector<std::string> steps = key.steps();
    return steps.size() > 1 && steps[0] == "layers" ? std::stoul(steps[1]) + 1 : 0;
}

std::size_t layerOf(const Selection& selection) {
    return std::visit(Overloaded{[](const KeyPath& key) { return layerOf(key); },
                                 [](const NodePath& path) { return layerOf(path.slot); },
                                 [](LayerIndex layer) { return layer.index; },
                                 [](const auto&) { return std::size_t{0}; }},
                      selection);
}

std::vector<Tree> treesOf(Scene& scene) {
    std::vector<Tree> trees;
    forEachSlot<NodeSlot>(
        parametersOf(scene), [&](const NodeSlot& slot, const ParameterInfo& info, const KeyPath& key) {
            const std::optional<FoundParameter> group = nearestParameter(scene, key.parent());
            trees.push_back({key,
                             group && slot.kind == NodeKind::Field ? fmt::format("{} field", group->info.label)
                                                                   : std::string(info.label),
                             info.tooltip, slot});
        });
    std::ranges::stable_sort(trees, {}, [](const Tree& tree) { return tree.slot.kind; });
    return trees;
}

std::optional<NodeSlot> resolve(Scene& scene, const KeyPath& path) {
    return slotAt<NodeSlot>(scene, path);
}

std::optional<NodePath> ownerOf(Scene& scene, const KeyPath& slot) {
    const KeyPath key = slot.parent();
    const NodePath owner{key.index() ? key.parent() : key, key.index().value_or(0)};
    return resolve(scene, owner) != nullptr ? std::optional(owner) : std::nullopt;
}

Node* resolve(Scene& scene, const NodePath& path) {
    const std::optional<NodeSlot> slot = resolve(scene, path.slot);
    return slot && path.index < slot->nodes->size() ? &(*slot->nodes)[path.index] : nullptr;
}

Selection nearestExisting(Scene& scene, const Selection& selection) {
    if (const auto* pin = std::get_if<PinIndex>(&selection); pin && pin->index >= scene.rules.pinned.size())
        return Section{std::string(Section::pins)};
    if (layerOf(selection) >= scene.rules.layerCount())
        return selectionOfLayer(scene.rules.layers.size());
    const auto* node = std::get_if<NodePath>(&selection);
    const KeyPath* slot = node != nullptr ? &node->slot : std::get_if<KeyPath>(&selection);
    if (slot == nullptr || (node != nullptr ? resolve(scene, *node) != nullptr : resolve(scene, *slot).has_value()))
        return selection;
    for (KeyPath key = *slot; !key.empty(); key = key.parent()) {
        if (const std::optional<NodePath> owner = ownerOf(scene, key))
            return *owner;
        if (resolve(scene, key))
            return key;
    }
    return Section{};
}

std::string labelOf(const Node& node) {
    if (!node.name.empty())
        return node.name;
    if (node.find("text") != nullptr && !node.get<std::string>("text").empty())
        return excerpt(node.get<std::string>("text"));
    for (const Argument& argument : node.arguments)
        if (const auto* path = std::get_if<std::filesystem::path>(&argument); path && !path->empty())
            return path->stem().string();
    return std::string(node.type->label);
}

} // namespace orbfill::editor
