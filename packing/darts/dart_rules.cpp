#include "packing/darts/dart_rules.hpp"

#include <algorithm>

namespace orbfill {
namespace {

std::vector<NamedTree> treesOf(const Rules& rules) {
    return {{"containerShape", NodeKind::Shape, rules.container.active()},
            {"radiusField", NodeKind::Field, rules.radius.field.active()},
            {"maskField", NodeKind::Field, rules.mask.field.active()}};
}

} // namespace

DartRules::DartRules(const Rules& rules, float stageLeastRadius)
    : grid(gridOf(rules)), dartOrder(glsl::dartOrder(rules.seed)), fraction(rules.radius.fraction),
      variation(rules.radius.variation), maskAbove(rules.mask.field.active() != nullptr ? rules.mask.above : -1) {
    // Covers the rounding of centres to floats, which grows with the grid, so that spheres never truly overlap.
    const float slack = 0x1p-21F * static_cast<float>(std::max({grid.extent.x, grid.extent.y, grid.extent.z}));
    halfBlock = 0.5F * rules.size / grid.voxel - slack;
    gap = rules.gap / grid.voxel + slack;
    const auto inVoxels = [this](float radius) { return std::max(radius / grid.voxel, Grid::leastRadius); };
    minRadius = inVoxels(rules.radius.min);
    maxRadius = inVoxels(rules.radius.max);
    leastRadius = inVoxels(stageLeastRadius);
}

CellLayout DartRules::cells(const gpu::Device& device, float pinRadius) const {
    const float margin = std::min(leastRadius / fraction + gap, 2 * pinRadius);
    const float nearestCentres = std::min(leastRadius, pinRadius) + margin;
    const glm::ivec3 size = grid.extent - 2 * Grid::border;
    const double snugEdge = nearestCentres * 4 / 3;
    // Past some 500 MB of cells, scattered reads on an H100 are twenty times slower; longer lists cost far less.
    constexpr double mostCells = 5e6;
    const double edgeWithinReach = std::cbrt(static_cast<double>(size.x) * size.y * size.z / mostCells);
    const double edge = std::clamp(edgeWithinReach, snugEdge, 2 * snugEdge);
    return CellLayout::covering(Grid::border, size, static_cast<float>(edge), margin, device);
}

void DartRules::bind(gpu::Program& program) const {
    useGrid(program, grid);
    program.set("sceneOrder.key", dartOrder.key)
        .set("sceneOrder.sliceShift", dartOrder.sliceShift)
        .set("sceneOrder.placeShift", dartOrder.placeShift)
        .set("halfBlock", halfBlock)
        .set("gap", gap)
        .set("roomFraction", fraction)
        .set("leastRadius", leastRadius);
    program.set("minRadius", minRadius).set("maxRadius", maxRadius);
    program.set("radiusVariation", variation).set("maskAbove", maskAbove);
}

RuleTrees::RuleTrees(const Rules& rules, Assets& assets)
    : trees_(treesOf(rules), gridOf(rules), assets),
      radiusFieldShuts_(rules.order == Order::LargestFirst && rules.radius.field.active() != nullptr),
      shutSpace_(radiusFieldShuts_ || rules.container.active() != nullptr || rules.mask.field.active() != nullptr) {}

gpu::ShaderSource RuleTrees::source(std::string file) const {
    return {std::move(file), {}, {{"generated/trees.glsl", trees_.glsl()}}};
}

void RuleTrees::bind(gpu::Program& program) const {
    trees_.bind(program);
    program.set("radiusFieldShuts", radiusFieldShuts_);
}

} // namespace orbfill
