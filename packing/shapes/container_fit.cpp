#include "packing/shapes/container_fit.hpp"

#include "packing/base/box.hpp"
#include "packing/base/rounding.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/component_wise.hpp>

namespace orbfill {
namespace {

/// Of a mesh, a text or an outline.
MeshBounds boundsOf(const Node& shape, Assets& assets) {
    if (isMesh(shape))
        return assets.meshBounds(shape.get<std::filesystem::path>("path"));
    const auto edges = assets.edges(shape);
    return {{0.5F * (edges->low + edges->high) * outlineUnit(shape), 0},
            {(edges->high - edges->low) * outlineUnit(shape), shape.get<float>("depth")}};
}

/// The scale at which something of this size nearly fills the block.
double scaleToFit(glm::dvec3 size, glm::dvec3 block) {
    return roundToDigits(0.98 / glm::compMax(size / block), 4);
}

/// With a box in the place of each mesh, text and outline, as extentOf() reads no files.
Node withMeshesBoxed(Node shape, Assets& assets) {
    if (!isPresent(shape))
        return shape;
    if (isMesh(shape) || shape.type->form == NodeForm::Extruded) {
        const MeshBounds bounds = boundsOf(shape, assets);
        Node box(*findNodeType(NodeKind::Shape, "box"));
        box.get<glm::vec3>("size") =
            glm::max(bounds.size, 0.002F * glm::compMax(bounds.size)); // a sheet too has an inside
        box.transform = shape.transform;
        if (!isMesh(shape) || !shape.get<bool>("centred"))
            box.transform.position = shape.transform.matrix() * glm::dvec4(bounds.centre, 1);
        return box;
    }
    if (shape.find("children") != nullptr)
        for (Node& child : shape.get<Nodes>("children"))
            child = withMeshesBoxed(child, assets);
    return shape;
}

void hideEndlessParts(Node& shape, Assets& assets) {
    if (shape.type->name != "union")
        shape.hidden = shape.hidden || std::isinf(extentOf(withMeshesBoxed(shape, assets)));
    else if (!shape.hidden)
        for (Node& child : shape.get<Nodes>("children"))
            hideEndlessParts(child, assets);
}

/// Finds a shape's bounding box by asking it about lattices of balls.
class Survey {
public:
    Survey(const Node& shape, const Grid& grid, Assets& assets, gpu::Program& program)
        : tree_(std::array{NamedTree{"measured", NodeKind::Shape, &shape, false}}, grid, assets), program_(program),
          extent_(extentOf(withMeshesBoxed(shape, assets))) {
        program.load({"shapes/ball_bounds.comp.glsl", {}, {{"tree.glsl", tree_.glsl()}}});
    }

    /// It errs towards too small, by about 1% at a sharp corner. None if no point is found inside.
    std::optional<Box> bounds(const Progress& progress) const {
        Box outer{glm::vec3(-extent_), glm::vec3(extent_)};
        for (float before = INFINITY; longestSide(outer) > 0 && longestSide(outer) < 0.8F * before;) {
            progress(0);
            before = longestSide(outer);
            outer = scan(outer, Keep::CellsThatMayTouch, emptyBox);
        }
        Box inner = longestSide(outer) > 0 ? scan(outer, Keep::PointsInside, emptyBox) : emptyBox;
        if (longestSide(inner) <= 0)
            return std::nullopt;
        for (int side = 0; side < 6; ++side) {
            progress(side / 6.0);
            const int axis = side / 2;
            Box between = outer;
            (side % 2 == 0 ? between.high : between.low)[axis] = (side % 2 == 0 ? inner.low : inner.high)[axis];
            between = scan(between, Keep::CellsThatMayTouch, emptyBox); // closes in on a corner
            inner = longestSide(between) > 0 ? scan(between, Keep::PointsInside, inner) : inner;
        }
        return inner;
    }

    bool holdsCorners(glm::vec3 block) const {
        std::vector<glm::vec4> corners(8);
        for (int corner = 0; corner < 8; ++corner)
            corners[corner] = {0.99F * block * (glm::vec3(corner >> glm::ivec3(0, 1, 2) & 1) - 0.5F), 0};
        const std::vector<glm::vec4> answers = ask(corners);
        return std::all_of(answers.begin(), answers.end(), isInside);
    }

private:
    enum class Keep { CellsThatMayTouch, PointsInside };

    /// A mesh's bounds stay about a cell apart even at a point.
    static bool isInside(glm::vec4 answer) { return answer.x + answer.y < 0; }

    std::vector<glm::vec4> ask(const std::vector<glm::vec4>& balls) const {
        const gpu::Buffer buffer("measuring the container", balls);
        tree_.bind(program_);
        program_.bind("Balls", buffer).run(balls.size());
        program_.checkLoops("the container takes more steps for one point", "use fewer shapes");
        return buffer.read<glm::vec4>(balls.size());
    }

    /// Widens `found` by what it keeps of a lattice over `region`.
    Box scan(const Box& region, Keep keep, Box found) const {
        constexpr int side = 24;
        const glm::vec3 cell = (region.high - region.low) / float{side};
        const glm::vec3 half = keep == Keep::PointsInside ? glm::vec3(0) : cell / 2.F;
        std::vector<glm::vec4> balls(std::size_t{side} * side * side);
        for (int index = 0; index < std::ssize(balls); ++index) {
            const glm::vec3 at = index / glm::ivec3(1, side, side * side) % side;
            balls[index] = {region.low + (at + 0.5F) * cell, glm::length(half)};
        }
        const std::vector<glm::vec4> answers = ask(balls);
        for (std::size_t index = 0; index < balls.size(); ++index)
            if (keep == Keep::PointsInside ? isInside(answers[index]) : answers[index].x <= 0) {
                include(found, glm::vec3(balls[index]) - half);
                include(found, glm::vec3(balls[index]) + half);
            }
        return found;
    }

    TreeProgram tree_;
    gpu::Program& program_;
    float extent_;
};

/// How far spheres stand out from the scene's container.
float skinAround(const Rules& rules) {
    float skin = 0;
    for (std::size_t index = 0; index < rules.layerCount(); ++index)
        if (const Population& layer = rules.population(index);
            layer.place == Place::Surface && !layer.hidden && (index == 0 || layer.container.active() == nullptr))
            skin = std::max(skin, (1 - layer.inset) * layer.radii().y);
    return skin;
}

/// What a container is fitted to.
glm::vec3 roomIn(const Rules& rules) {
    const glm::vec3 room = glm::max(rules.size - 2 * skinAround(rules), rules.size / 4.F);
    return {room.x, room.y, rules.place == Place::Flat ? 1e9F : room.z};
}

/// The part of the container that has an end, if any.
std::optional<Node> boundedPart(const Rules& rules, Assets& assets) {
    if (rules.container.active() == nullptr)
        return std::nullopt;
    Node shape = *rules.container.active();
    hideEndlessParts(shape, assets);
    return isPresent(shape) ? std::optional(shape) : std::nullopt;
}

} // namespace

Node fittedMesh(Node mesh, const MeshBounds& bounds, glm::vec3 block) {
    const glm::dmat3 turn(Transform{.rotation = mesh.transform.rotation}.matrix());
    const glm::dmat3 spread(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2]));
    mesh.get<bool>("centred") = true;
    mesh.transform.position = glm::dvec3(0);
    mesh.transform.scale = scaleToFit(spread * glm::dvec3(bounds.size), block);
    return mesh;
}

std::optional<CutOff> ContainerFitter::cutOff(const Rules& rules, const Progress& progress) {
    const Grid grid = gridOf(rules);
    const glm::vec3 walls = rules.size / 2.F + grid.voxel;
    const float skin = skinAround(rules);
    std::optional<Node> shape = boundedPart(rules, assets_);
    if (!shape || extentOf(withMeshesBoxed(*shape, assets_)) + skin <= glm::compMin(walls))
        return std::nullopt;
    // The survey would build a mesh's distance field, which a skin has no other use for.
    const bool wasMesh = isMesh(*shape);
    if (wasMesh && rules.place == Place::Surface)
        shape = withMeshesBoxed(*shape, assets_);
    const Survey survey(*shape, grid, assets_, program_);
    if (!wasMesh && rules.place != Place::Surface &&
        survey.holdsCorners(rules.size * glm::vec3(1, 1, rules.place != Place::Flat)))
        return std::nullopt;
    const std::optional<Box> box = survey.bounds(progress);
    glm::vec3 reach = box ? glm::max(-box->low, box->high) + skin : glm::vec3(0);
    reach *= glm::vec3(glm::not_(rules.wrap && glm::bvec3(rules.place == Place::Surface))) *
             glm::vec3(1, 1, rules.place != Place::Flat);
    glm::vec3 block = rules.size;
    for (int axis = 0; axis < 3; ++axis)
        if (reach[axis] > walls[axis])
            block[axis] = static_cast<float>(roundToDigits(2.06 * reach[axis], 3));
    if (block == rules.size)
        return std::nullopt;
    constexpr float mostGrowth = 30; // in volume
    return CutOff{glm::compMul(block / rules.size) < mostGrowth ? std::optional(block) : std::nullopt};
}

std::optional<Node> ContainerFitter::fitted(const Rules& rules, const Progress& progress) {
    const std::optional<Node> part = boundedPart(rules, assets_);
    if (part && isMesh(*part))
        return fittedMesh(*part, boundsOf(*part, assets_), roomIn(rules));
    const auto box = part ? Survey(*part, gridOf(rules), assets_, program_).bounds(progress) : std::nullopt;
    if (!box)
        return std::nullopt;
    Node shape = *rules.container.active();
    const Transform before = shape.transform;
    const double scale = scaleToFit(glm::dvec3(box->high - box->low) / before.scale, roomIn(rules));
    const glm::dvec3 position = (before.position - glm::dvec3(centreOf(*box))) * (scale / before.scale);
    shape.transform = {roundWithin(position, gridOf(rules).voxel / 4), before.rotation, scale};
    return shape;
}

} // namespace orbfill
