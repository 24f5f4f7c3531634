#include "app/editor/model/selection.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace orbfill::editor {

SlotPath NodePath::argument(std::size_t argumentIndex) const {
    SlotPath below = slot;
    below.steps.push_back({index, argumentIndex});
    return below;
}

std::optional<NodePath> NodePath::parent() const {
    if (slot.steps.empty())
        return std::nullopt;
    return NodePath{{slot.tree, {slot.steps.begin(), slot.steps.end() - 1}}, slot.steps.back().node};
}

bool NodePath::holds(const SlotPath& other) const {
    const std::size_t depth = slot.steps.size();
    return other.tree == slot.tree && other.steps.size() > depth && other.steps[depth].node == index &&
           std::equal(slot.steps.begin(), slot.steps.end(), other.steps.begin());
}

std::string NodePath::text() const {
    std::string text = slot.tree;
    for (const SlotPath::Step& step : slot.steps)
        text += fmt::format(".{}/{}", step.node, step.argument);
    return fmt::format("{}.{}", text, index);
}

std::vector<Tree> treesOf(Scene& scene) {
    std::vector<Tree> trees;
    for (const Parameter& row : parametersOf(scene)) {
        if (const auto* slot = std::get_if<NodeSlot>(&row.slot))
            trees.insert(trees.begin(),
                         {std::string(row.info.key), std::string(row.info.label), row.info.tooltip, *slot});
        if (const auto* group = std::get_if<Group>(&row.slot))
            for (const Parameter& member : group->members)
                if (const auto* slot = std::get_if<NodeSlot>(&member.slot))
                    trees.push_back({fmt::format("{}.{}", row.info.key, member.info.key),
                                     fmt::format("{} field", row.info.label), member.info.tooltip, *slot});
    }
    return trees;
}

std::optional<NodeSlot> resolve(Scene& scene, const SlotPath& path) {
    const std::vector<Tree> trees = treesOf(scene);
    const auto tree = std::find_if(trees.begin(), trees.end(), [&](const Tree& each) { return each.key == path.tree; });
    if (tree == trees.end())
        return std::nullopt;
    NodeSlot slot = tree->slot;
    for (const SlotPath::Step& step : path.steps) {
        if (step.node >= slot.nodes->size())
            return std::nullopt;
        Node& node = (*slot.nodes)[step.node];
        Nodes* below =
            step.argument < node.arguments.size() ? std::get_if<Nodes>(&node.arguments[step.argument]) : nullptr;
        if (below == nullptr)
            return std::nullopt;
        const ArgumentSpec& spec = node.type->arguments[step.argument];
        slot = {spec.holds, below, spec.many};
    }
    return slot;
}

Node* resolve(Scene& scene, const NodePath& path) {
    const std::optional<NodeSlot> slot = resolve(scene, path.slot);
    return slot && path.index < slot->nodes->size() ? &(*slot->nodes)[path.index] : nullptr;
}

Selection nearestExisting(Scene& scene, const Selection& selection) {
    if (const auto* pin = std::get_if<PinIndex>(&selection); pin && pin->index >= scene.rules.pinned.size())
        return Section{std::string(Section::pins)};
    if (const auto* node = std::get_if<NodePath>(&selection); node && resolve(scene, *node) == nullptr)
        return node->parent() ? nearestExisting(scene, *node->parent()) : node->slot;
    if (const auto* slot = std::get_if<SlotPath>(&selection); slot && !resolve(scene, *slot))
        return slot->steps.empty() ? Section{} : nearestExisting(scene, *NodePath{*slot}.parent());
    return selection;
}

std::string labelOf(const Node& node) {
    if (!node.name.empty())
        return node.name;
    for (const Argument& argument : node.arguments)
        if (const auto* path = std::get_if<std::filesystem::path>(&argument); path && !path->empty())
            return path->stem().string();
    return std::string(node.type->label);
}

std::string labelOf(const Pin& pin, std::size_t index) {
    return pin.name.empty() ? fmt::format("Pin {}", index) : pin.name; // numbered as messages number it
}

} // namespace orbfill::editor
