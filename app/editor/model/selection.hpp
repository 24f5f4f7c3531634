#pragma once

#include "packing/scene/parameter_walk.hpp"

namespace orbfill::editor {

/// A shape or field, or the place for one: the key of what holds it, such as "container.children", and where it is
/// there.
struct NodePath {
    KeyPath slot;
    std::size_t index = 0;

    /// As a scene file has it: numbered only among children.
    KeyPath key() const { return slot.steps().back() == "children" ? slot[index] : slot; }
    bool operator==(const NodePath&) const = default;
};

/// A page of the inspector, by the key of its group in the parameter table.
struct Section {
    static constexpr std::string_view packing = "packing";
    static constexpr std::string_view pins = "pinned";
    static constexpr std::string_view animation = "animation";

    std::string key{packing};
    bool operator==(const Section&) const = default;
};

struct PinIndex {
    std::size_t index = 0;
    bool operator==(const PinIndex&) const = default;
};

/// One of the layers after the first, whose page is Section{}. It counts as Sphere::layer does.
struct LayerIndex {
    std::size_t index = 1;
    bool operator==(const LayerIndex&) const = default;
};

/// A KeyPath is one of the scene's trees, as a whole.
using Selection = std::variant<Section, KeyPath, NodePath, PinIndex, LayerIndex>;

Selection selectionOfLayer(std::size_t layer);

/// The layer that a key or a selection belongs to; 0 for all that is not in `layers`.
std::size_t layerOf(const KeyPath& key);
std::size_t layerOf(const Selection& selection);

/// One of the scene's places for a tree, as the parameter table lists them.
struct Tree {
    KeyPath key;
    std::string label;
    std::string_view tooltip;
    NodeSlot slot;
};

inline KeyPath containerSlot() {
    return KeyPath("container");
}

/// The container first, then the fields.
std::vector<Tree> treesOf(Scene& scene);

/// None, or null, if the path leads nowhere in this scene.
std::optional<NodeSlot> resolve(Scene& scene, const KeyPath& path);
Node* resolve(Scene& scene, const NodePath& path);

/// The node that a slot is an argument of; none at the root of a tree.
std::optional<NodePath> ownerOf(Scene& scene, const KeyPath& slot);

/// The selection itself if it still exists, otherwise the nearest thing above it that does.
Selection nearestExisting(Scene& scene, const Selection& selection);

/// Its name, or else its file's, or else its type's.
std::string labelOf(const Node& node);

} // namespace orbfill::editor
