#include "app/editor/model/placement.hpp"

#include "packing/base/rounding.hpp"
#include "packing/shapes/container_fit.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/component_wise.hpp>
#include <glm/gtx/euler_angles.hpp>
#include <glm/gtx/transform.hpp>

#include <algorithm>

namespace orbfill::editor {
namespace {

/// 1, 2 or 5 times a power of ten, and no more than `length`.
double roundLength(double length) {
    const double power = std::pow(10.0, std::floor(std::log10(length * 1.0001)));
    const double digit = length / power;
    return power * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1);
}

/// Where the ray meets the plane, or the plane's own point if it runs along it.
glm::vec3 onPlane(const Ray& ray, glm::vec3 point, glm::vec3 normal) {
    const float facing = glm::dot(ray.direction, normal);
    return std::abs(facing) < 1e-4F ? point
                                    : ray.origin + ray.direction * (glm::dot(point - ray.origin, normal) / facing);
}

/// From the gizmo's centre to a place, in picture heights with Y up.
glm::vec2 fromCentre(const GizmoDrag& drag, glm::vec2 place, const View& view) {
    const glm::vec2 centre = view.project(drag.start.origin()).value_or(glm::vec2(0.5F));
    return (place - centre) * glm::vec2(view.slope.x / view.slope.y, -1);
}

glm::dvec3 movedPosition(const GizmoDrag& drag, glm::vec2 place, const View& view, double step) {
    const Placement& start = drag.start;
    const glm::vec3 along = drag.axis ? start.axis(*drag.axis) : glm::vec3(0);
    const glm::vec3 normal = view.forward - along * glm::dot(view.forward, along);
    const glm::vec3 shift =
        glm::inverse(glm::mat3(start.frame)) *
        (onPlane(view.ray(place), start.origin(), normal) - onPlane(view.ray(drag.from), start.origin(), normal));
    glm::dvec3 position = start.transform.position;
    for (int axis = 0; axis < 3; ++axis)
        if (drag.axis.value_or(axis) == axis)
            position[axis] = roundToStep(position[axis] + shift[axis], step);
    return position;
}

glm::dvec3 turnedRotation(const GizmoDrag& drag, glm::vec2 place, const View& view, bool snap) {
    const glm::vec2 first = fromCentre(drag, drag.from, view);
    const glm::vec2 last = fromCentre(drag, place, view);
    const float degrees = glm::degrees(std::atan2(first.x * last.y - first.y * last.x, glm::dot(first, last)));
    glm::vec3 axis = drag.axis ? drag.start.axis(*drag.axis) : view.forward;
    if (glm::dot(axis, view.forward) > 0)
        axis = -axis;
    const glm::dmat4 turn = glm::rotate(glm::radians(snap ? roundToStep(degrees, 15) : degrees),
                                        glm::inverse(glm::dmat3(drag.start.frame)) * glm::dvec3(axis));
    return roundWithin(transformOf(turn * drag.start.transform.matrix()).rotation, 1e-3);
}

} // namespace

float longestSide(const Rules& rules) {
    return glm::compMax(rules.size);
}

glm::dmat4 frameOf(Scene& scene, const KeyPath& slot) {
    const std::optional<NodePath> parent = ownerOf(scene, slot);
    return parent ? frameOf(scene, parent->slot) * resolve(scene, *parent)->transform.matrix() : glm::dmat4(1);
}

bool isInCell(Scene& scene, const KeyPath& slot) {
    const std::optional<NodePath> parent = ownerOf(scene, slot);
    return parent && (resolve(scene, slot)->inCells || isInCell(scene, parent->slot));
}

Transform transformOf(const glm::dmat4& matrix) {
    const double scale = glm::length(glm::dvec3(matrix[0]));
    glm::dvec3 angles;
    glm::extractEulerAngleZYX(glm::dmat4(glm::dmat3(matrix) / scale), angles.z, angles.y, angles.x);
    angles = glm::degrees(angles);
    // Each rotation has two spellings; people expect the one with the smaller angles.
    glm::dvec3 other(angles.x + 180, 180 - angles.y, angles.z + 180);
    other -= 360.0 * glm::round(other / 360.0);
    if (glm::compAdd(glm::abs(other)) < glm::compAdd(glm::abs(angles)))
        angles = other;
    return {roundWithin(matrix[3], 1e-7 * scale), roundWithin(angles, 1e-11), roundToDigits(scale, 13)};
}

Rules rulesForMesh(const Rules& old, const std::filesystem::path& file, const MeshBounds& bounds) {
    constexpr double blockVoxels = 8e6;
    constexpr double mostVoxelsAlong = 800;
    const double longest = longestSide(old);
    const glm::dvec3 size = glm::dvec3(bounds.size / glm::compMax(bounds.size)) * longest;
    const double voxel = std::max(std::cbrt(glm::compMul(size) / blockVoxels), longest / mostVoxelsAlong);

    Rules rules;
    rules.seed = old.seed;
    rules.order = Order::LargestFirst;
    rules.size = roundWithin(glm::max(size, 8 * voxel), voxel);
    rules.radius.min = static_cast<float>(roundToDigits(Grid::leastRadius * voxel, 2));
    rules.radius.max = static_cast<float>(roundToDigits(5 * rules.radius.min, 2));
    rules.radius.field = old.radius.field;
    Node mesh(*findNodeType(NodeKind::Shape, "mesh"));
    mesh.get<std::filesystem::path>("path") = file;
    rules.container.held = {fittedMesh(mesh, bounds, rules.size)};
    if (old.place == Place::Surface || size.x * size.y * size.z == 0) {
        rules.place = Place::Surface;
        rules.inset = old.inset;
        rules.settle = old.settle;
        rules.radius.max = rules.radius.field.active() != nullptr ? 2 * rules.radius.min : rules.radius.min;
        rules.size += 4 * rules.radius.max;
    }
    rules.name = old.name;
    rules.layers = old.layers;
    for (Layer& layer : rules.layers)
        layer.container = {}; // so that it fills the mesh too
    return rules;
}

void drawInCircles(Scene& scene, const std::filesystem::path& picture, glm::ivec2 pictureSize) {
    Rules& rules = scene.rules;
    const float longest = std::max(rules.size.x, rules.size.y);
    rules.size = {glm::vec2(pictureSize) * (longest / static_cast<float>(glm::compMax(pictureSize))), rules.size.z};
    Node detail(*findNodeType(NodeKind::Field, "detail"));
    detail.get<std::filesystem::path>("path") = picture;
    detail.get<float>("width") = rules.size.x;
    rules.radius = {static_cast<float>(roundToDigits(longest / 500, 2)),
                    static_cast<float>(roundToDigits(longest / 36, 2)),
                    {{detail}}};
    rules.sizes.clear();
    rules.order = Order::LargestFirst;
    rules.settle = Settle::Tight;
    rules.container = {};
    scene.look.colour.variation = 0;
    scene.look.camera.target = glm::vec3(0);
    scene.look.camera.distance.reset();
}

void coverFace(Node& image, glm::ivec2 pictureSize, glm::vec3 blockSize) {
    const int thinner = blockSize.y <= blockSize.x ? 1 : 0;
    const int axis = blockSize[thinner] < blockSize.z / 2 ? thinner : 2;
    const glm::vec2 face(axis == 0 ? blockSize.z : blockSize.x, axis == 1 ? blockSize.z : blockSize.y);
    const glm::vec2 pixels = pictureSize;
    image.get<Option>("axis").index = axis;
    image.get<float>("width") = std::max(face.x, face.y * pixels.x / pixels.y);
}

std::optional<std::pair<glm::vec3, glm::vec3>> crossBlock(const Ray& ray, glm::vec3 blockSize) {
    const glm::vec3 low = (-0.5F * blockSize - ray.origin) / ray.direction;
    const glm::vec3 high = (0.5F * blockSize - ray.origin) / ray.direction;
    const float enter = std::max(0.0F, glm::compMax(glm::min(low, high)));
    const float leave = glm::compMin(glm::max(low, high));
    if (!(enter < leave))
        return std::nullopt;
    return std::pair(ray.origin + enter * ray.direction, ray.origin + leave * ray.direction);
}

glm::vec3 Placement::axis(int index) const {
    return glm::normalize(glm::vec3(frame[index]));
}

std::optional<Placement> placementOf(Scene& scene, const Selection& selection) {
    if (const auto* chosen = std::get_if<PinIndex>(&selection); chosen && chosen->index < scene.rules.pinned.size()) {
        const Pin& pin = scene.rules.pinned[chosen->index];
        return Placement{glm::dmat4(1), {pin.position, glm::vec3(0), pin.radius}, false};
    }
    const auto* path = std::get_if<NodePath>(&selection);
    const Node* node = path != nullptr ? resolve(scene, *path) : nullptr;
    if (node == nullptr || node->type->kind != NodeKind::Shape || isInCell(scene, path->slot))
        return std::nullopt;
    return Placement{frameOf(scene, path->slot), node->transform};
}

void place(Scene& scene, const Selection& selection, const Transform& transform) {
    if (const auto* chosen = std::get_if<PinIndex>(&selection)) {
        scene.rules.pinned[chosen->index].position = transform.position;
        scene.rules.pinned[chosen->index].radius = static_cast<float>(transform.scale);
    } else {
        resolve(scene, std::get<NodePath>(selection))->transform = transform;
    }
}

Transform GizmoDrag::to(glm::vec2 place, const View& view, const Rules& rules, bool snap) const {
    Transform transform = start.transform;
    if (kind == Kind::Move) {
        const double block = longestSide(rules) / glm::length(glm::dvec3(start.frame[0]));
        transform.position = movedPosition(*this, place, view, roundLength(block / (snap ? 16 : 1e5)));
    } else if (kind == Kind::Rotate) {
        transform.rotation = turnedRotation(*this, place, view, snap);
    } else {
        const float factor =
            glm::length(fromCentre(*this, place, view)) / std::max(glm::length(fromCentre(*this, from, view)), 1e-3F);
        transform.scale = roundToDigits(
            transform.scale * (snap ? std::max(roundToStep(factor, 0.1), 0.1) : std::max(factor, 0.01F)), 6);
    }
    return transform;
}

} // namespace orbfill::editor
