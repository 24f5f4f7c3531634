#pragma once

#include "packing/scene/parameter_info.hpp"
#include "packing/scene/values.hpp"

#include <glm/mat4x4.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <variant>

namespace orbfill {

enum class NodeKind { Shape, Field };

/// Trees past these are refused when they are read.
constexpr int maxTreeDepth = 32;
constexpr int maxTreeNodes = 512;

struct Node;
using Nodes = std::vector<Node>;

/// An index into ArgumentSpec::options.
struct Option {
    std::size_t index = 0;
    bool operator==(const Option&) const = default;
};

/// Paths are absolute in memory; a scene file holds them relative to itself.
using Argument =
    std::variant<bool, float, std::uint32_t, glm::vec3, std::string, std::filesystem::path, Curve, Option, Nodes>;

struct NodeType;

/// Scale, then rotation in degrees about X, Y and Z in turn, then position. In double precision, so that it can bring
/// a mesh back from map coordinates.
struct Transform {
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    double scale = 1;

    glm::dmat4 matrix() const;
    bool operator==(const Transform&) const = default;
};

/// A shape or a field, with the tree below it.
struct Node {
    explicit Node(const NodeType& nodeType); ///< with every argument at its default

    const NodeType* type;
    std::string name;
    bool hidden = false;             ///< a hidden node counts as absent
    Transform transform;             ///< shapes only
    std::vector<Argument> arguments; ///< one for each of type->arguments

    /// Null if the type has no such key.
    const Argument* find(std::string_view key) const;
    Argument* find(std::string_view key);

    template <class T>
    const T& get(std::string_view key) const {
        return std::get<T>(*find(key));
    }
    template <class T>
    T& get(std::string_view key) {
        return std::get<T>(*find(key));
    }

    bool operator==(const Node&) const;
};

struct ArgumentSpec {
    ParameterInfo info;
    Argument initial;
    std::vector<std::string_view> options{}; ///< for an Option
    NodeKind holds = NodeKind::Shape;        ///< for Nodes
    bool many = false;                       ///< for Nodes: a JSON array (key "children"), not one object
    bool inCells = false;                    ///< for Nodes: their lengths are in cells, not world units
};

/// How a node's GLSL function is called; shaders/shapes/shapes.glsl and fields.glsl give the signatures.
enum class NodeForm {
    Solid,    ///< the exact distance from a point
    Bounds,   ///< bounds over a ball, given those of the nodes it holds
    Fold,     ///< joins its children two at a time
    Warp,     ///< moves the ball, then asks its children
    Extruded, ///< an outline, given depth
    Scatter,  ///< asks the shape it holds at many places
};

struct NodeType {
    NodeKind kind;
    std::string_view name;
    std::string_view label;
    std::string_view tooltip;
    std::vector<ArgumentSpec> arguments;
    NodeForm form = NodeForm::Bounds;

    /// For a shape: the radius about its own origin that holds it, before its transform. Null if it has no end.
    float (*extent)(const Node&) = nullptr;

    /// For a shape: whether its value may be far from the true distance, even if those of its children are not.
    bool (*distorts)(const Node&) = nullptr;

    /// For a shape: whether its surface depends on its children's distances, and not only on their surfaces.
    bool (*offsets)(const Node&) = nullptr;

    /// The other children only work on the first, so that without it there is nothing.
    bool needsFirstChild = false;
};

/// The table of shapes, or of fields.
std::span<const NodeType> nodeTypes(NodeKind kind);
const NodeType* findNodeType(NodeKind kind, std::string_view name);

/// For a change of type: `to` takes the name, the place, and the arguments that it has too.
void keepSharedKeys(const Node& from, Node& to);

/// Whether a node counts: it is neither hidden nor an operation with nothing to work on.
bool isPresent(const Node& node);
std::vector<const Node*> presentNodes(const Nodes& nodes);

bool isMesh(const Node& node);
bool holdsMesh(const Node& shape); ///< itself, or among its children at any depth

/// The radius about its parent's origin that holds a shape; infinite if it has no end, or is a mesh or an outline.
float extentOf(const Node& shape);

/// A place in the scene for one tree, or none.
struct OptionalNode {
    Nodes held;

    /// Null unless there is one that is present.
    const Node* active() const { return held.empty() || !isPresent(held.front()) ? nullptr : &held.front(); }
    bool operator==(const OptionalNode&) const = default;
};

} // namespace orbfill
