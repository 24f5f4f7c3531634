#pragma once

#include "app/editor/model/selection.hpp"

namespace orbfill::editor {

// Paths given to these must exist in the scene. Each returns where the node now is.

/// A node whose lengths suit the block, or the noise cell that the slot lies in.
Node makeNode(const NodeType& type, Scene& scene, const KeyPath& slot);

/// The key of the argument that takes the nodes dropped on this one, if it has any for that kind.
std::optional<std::string_view> childArgument(const Node& node, NodeKind kind);

/// Inserts before `at`, or last if that is past the end. Where only one node fits and one is there, both are grouped:
/// shapes in a union, fields in a product.
NodePath insertNode(Scene& scene, const NodePath& at, Node node);

/// As the Add menu does. An operator wraps the selected node, or else the slot's. Anything else goes into the selected
/// group, or after the selected node.
NodePath addNode(Scene& scene, const std::variant<KeyPath, NodePath>& target, Node node);

/// Keeps the name, the place, and the arguments and children that the new type has room for.
void changeType(Scene& scene, const NodePath& path, const NodeType& type);

bool canMove(Scene& scene, const NodePath& from, const KeyPath& to);

/// Inserts as insertNode does, with `to` as it was before the move. A shape stays where it is in the world.
NodePath moveNode(Scene& scene, const NodePath& from, NodePath to);

/// In a scene that has several.
std::optional<std::size_t> selectedLayer(const Scene& scene, const Selection& selection);

// These take a node, a pin or a layer, do nothing for other selections, and return what to select next.

Selection removeSelected(Scene& scene, const Selection& selection);
Selection duplicateSelected(Scene& scene, const Selection& selection);

/// The name and the visibility of a node, a pin or a layer.
struct Tag {
    std::string* name;
    bool* hidden;
};
std::optional<Tag> tagOf(Scene& scene, const Selection& selection);

/// Moves a pin to stand before the one at `to`.
PinIndex movePin(Scene& scene, PinIndex from, std::size_t to);

/// Adds a pin as near to `position` as the block allows, and as large as `radius` and the other pins allow. Throws an
/// Error if there is no room for one.
PinIndex addPin(Rules& rules, glm::vec3 position, float radius);

} // namespace orbfill::editor
