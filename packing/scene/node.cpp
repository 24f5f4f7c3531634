#include "packing/scene/node.hpp"

#include "packing/base/overloaded.hpp"
#include "packing/scene/node_tables.hpp"
#include "packing/scene/parameter.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace orbfill {
namespace {

Parameter bindArgument(Argument& argument, const ArgumentSpec& spec) {
    const auto toSlot = Overloaded{
        [](auto& value) -> Slot { return &value; },
        [&](Option& option) -> Slot {
            return Choice{spec.options, option.index, [&option](std::size_t index) { option.index = index; }};
        },
        [&](Nodes& nodes) -> Slot {
            return NodeSlot{spec.holds, &nodes, spec.many, spec.inCells};
        },
    };
    return {spec.info, std::visit(toSlot, argument), argument == spec.initial,
            [&argument, &spec] { argument = spec.initial; }};
}

Parameters parametersOf(Transform& transform) {
    return {
        bindValue(transform, &Transform::position,
                  {"position", "Position", "Where the shape's origin lies.", {-1e12, 1e12, -0.5, 0.5, false, true}}),
        bindValue(transform, &Transform::rotation,
                  {"rotation", "Rotation", "Degrees about X, then Y, then Z.", {-1e6, 1e6, -180, 180}}),
        bindValue(transform, &Transform::scale,
                  {"scale", "Scale", "Multiplies all of the shape's lengths.", {1e-12, 1e12, 0.1, 10, true}}),
    };
}

} // namespace

glm::dmat4 Transform::matrix() const {
    glm::dmat4 result = glm::translate(glm::dmat4(1), position);
    for (int axis = 2; axis >= 0; --axis)
        result = glm::rotate(result, glm::radians(std::remainder(rotation[axis], 360.0)), glm::dmat3(1)[axis]);
    return glm::scale(result, glm::dvec3(scale));
}

Node::Node(const NodeType& nodeType) : type(&nodeType) {
    arguments.reserve(nodeType.arguments.size());
    for (const auto& spec : nodeType.arguments)
        arguments.push_back(spec.initial);
}

const Argument* Node::find(std::string_view key) const {
    for (std::size_t index = 0; index < arguments.size(); ++index)
        if (type->arguments[index].info.key == key)
            return &arguments[index];
    return nullptr;
}

Argument* Node::find(std::string_view key) {
    return const_cast<Argument*>(std::as_const(*this).find(key));
}

bool Node::operator==(const Node&) const = default;

std::span<const NodeType> nodeTypes(NodeKind kind) {
    const auto joined = [](std::vector<NodeType> types, const std::vector<NodeType>& more) {
        types.insert(types.end(), more.begin(), more.end());
        return types;
    };
    static const auto shapes = joined(tables::solids(), tables::shapeOperations());
    static const auto fields = joined(tables::fieldSources(), tables::fieldOperations());
    return kind == NodeKind::Shape ? shapes : fields;
}

const NodeType* findNodeType(NodeKind kind, std::string_view name) {
    for (const auto& type : nodeTypes(kind))
        if (type.name == name)
            return &type;
    return nullptr;
}

void keepSharedKeys(const Node& from, Node& to) {
    to.name = from.name;
    to.hidden = from.hidden;
    to.transform = from.transform;
    for (const ArgumentSpec& before : from.type->arguments)
        for (const ArgumentSpec& after : to.type->arguments)
            if (before.info.key == after.info.key && before.initial.index() == after.initial.index() &&
                before.options == after.options && before.holds == after.holds)
                *to.find(after.info.key) = *from.find(before.info.key);
}

bool isPresent(const Node& node) {
    const Argument* children = node.find("children");
    if (node.hidden || children == nullptr)
        return !node.hidden;
    const Nodes& nodes = std::get<Nodes>(*children);
    return !nodes.empty() &&
           std::any_of(nodes.begin(), node.type->needsFirstChild ? nodes.begin() + 1 : nodes.end(), isPresent);
}

std::vector<const Node*> presentNodes(const Nodes& nodes) {
    std::vector<const Node*> present;
    for (const Node& node : nodes)
        if (isPresent(node))
            present.push_back(&node);
    return present;
}

bool isMesh(const Node& node) {
    return node.type->name == "mesh";
}

bool holdsMesh(const Node& shape) {
    if (shape.find("children") == nullptr)
        return isMesh(shape);
    return std::ranges::any_of(presentNodes(shape.get<Nodes>("children")),
                               [](const Node* child) { return holdsMesh(*child); });
}

float extentOf(const Node& shape) {
    if (shape.type->extent == nullptr)
        return std::numeric_limits<float>::infinity();
    return glm::length(glm::vec3(shape.transform.position)) +
           static_cast<float>(shape.transform.scale) * shape.type->extent(shape);
}

Parameters parametersOf(Node& node) {
    Parameters parameters{
        {{"name", "Name", "What the tree calls it.", {}, Effect::None},
         &node.name,
         node.name.empty(),
         [&node] { node.name.clear(); },
         false},
        {{"hidden", "Hidden", "A hidden node counts as absent."},
         &node.hidden,
         !node.hidden,
         [&node] { node.hidden = false; },
         false},
    };
    for (std::size_t index = 0; index < node.arguments.size(); ++index)
        parameters.push_back(bindArgument(node.arguments[index], node.type->arguments[index]));
    if (node.type->kind == NodeKind::Shape)
        for (auto& parameter : parametersOf(node.transform))
            parameters.push_back(std::move(parameter));
    return parameters;
}

} // namespace orbfill
