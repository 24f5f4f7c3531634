#pragma once

#include "packing/scene/parameter.hpp"

namespace orbfill::editor {

/// Names a place that holds shapes or fields: one of the scene's trees, or an argument of a node below it.
struct SlotPath {
    struct Step {
        std::size_t node = 0;
        std::size_t argument = 0;
        bool operator==(const Step&) const = default;
    };

    std::string tree; ///< its key, such as "container" or "radius.field"
    std::vector<Step> steps{};
    bool operator==(const SlotPath&) const = default;
};

struct NodePath {
    SlotPath slot;
    std::size_t index = 0;

    SlotPath argument(std::size_t argumentIndex) const;
    std::optional<NodePath> parent() const;
    /// Whether `other` lies anywhere below this node.
    bool holds(const SlotPath& other) const;
    /// Such as "radius.field.0" or "container.0/1.2"; distinct for distinct paths.
    std::string text() const;
    bool operator==(const NodePath&) const = default;
};

/// A page of the inspector, by the key of its group in the parameter table.
struct Section {
    static constexpr std::string_view packing = "packing";
    static constexpr std::string_view pins = "pinned";

    std::string key{packing};
    bool operator==(const Section&) const = default;
};

struct PinIndex {
    std::size_t index = 0;
    bool operator==(const PinIndex&) const = default;
};

using Selection = std::variant<Section, SlotPath, NodePath, PinIndex>;

/// One of the scene's places for a tree, as the parameter table lists them.
struct Tree {
    std::string key;
    std::string label;
    std::string_view tooltip;
    NodeSlot slot;
};

inline SlotPath containerSlot() {
    return {"container"};
}

/// The container first, then the fields.
std::vector<Tree> treesOf(Scene& scene);

/// None, or null, if the path leads nowhere in this scene.
std::optional<NodeSlot> resolve(Scene& scene, const SlotPath& path);
Node* resolve(Scene& scene, const NodePath& path);

/// The selection itself if it still exists, otherwise the nearest thing above it that does.
Selection nearestExisting(Scene& scene, const Selection& selection);

/// Its name, or else its file's, or else its type's.
std::string labelOf(const Node& node);
std::string labelOf(const Pin& pin, std::size_t index);

} // namespace orbfill::editor
