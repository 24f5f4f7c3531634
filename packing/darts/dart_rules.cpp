#include "packing/darts/dart_rules.hpp"

#include <algorithm>

namespace orbfill {
namespace {

std::vector<NamedTree> treesOf(const Rules& rules, bool atAnyDepth) {
    NamedTree container{"containerShape", NodeKind::Shape, rules.container.active()};
    if (atAnyDepth)
        container.leastDepth = -1e6;
    return {container,
            {"radiusField", NodeKind::Field, rules.radius.field.active()},
            {"maskField", NodeKind::Field, rules.mask.field.active()}};
}

} // namespace

DartRules::DartRules(const DartPlan& plan, float stageLeastRadius)
    : grid(gridOf(plan.rules)), dartOrder(glsl::dartOrder(plan.rules.seed)), shrink(plan.shrink), kind(plan.kind),
      fraction(plan.rules.radius.fraction), variation(plan.rules.radius.variation),
      maskAbove(plan.rules.mask.field.active() != nullptr ? plan.rules.mask.above : -1) {
    const Rules& rules = plan.rules;
    // Covers the rounding of centres to floats, which grows with the grid, so that spheres never truly overlap.
    const float slack = 0x1p-21F * static_cast<float>(std::max({grid.extent.x, grid.extent.y, grid.extent.z}));
    halfBlock = 0.5F * rules.size / grid.voxel - slack;
    gap = rules.gap / grid.voxel + slack;
    // At its full size a sphere must fit between the walls, if only just, and keep clear of its own copies.
    constexpr float justFits = 2e-4F;
    const glm::vec3 widest = halfBlock + slack + justFits - 0.5F * gap * glm::vec3(rules.wrap);
    mostRoom = shrink.thrown(std::min({widest.x, widest.y, widest.z}));
    halfBlock = glm::mix(halfBlock, glm::vec3(1e9F), rules.wrap);
    gap *= shrink.gapScale;

    const auto inVoxels = [this](float radius) {
        return shrink.thrown(std::max(radius / grid.voxel, Grid::leastRadius));
    };
    minRadius = inVoxels(rules.radius.min);
    maxRadius = inVoxels(rules.radius.max);
    landingRadius = inVoxels(stageLeastRadius);
    // Few darts would hit the very middle of a hole that is only just large enough.
    leastRadius = kind == DartKind::Climbing ? 0.6F * landingRadius : landingRadius;
}

CellLayout DartRules::cells(const gpu::Device& device, float pinRadius) const {
    // A climber has to see all sides of its hole, which may be nearly as large as those of the stage before.
    const float seen = kind == DartKind::Climbing ? 1.2F * landingRadius : leastRadius;
    const float margin = std::min(seen / fraction + gap, 2 * pinRadius);
    const float nearestCentres = std::min(leastRadius, pinRadius) + margin;
    const glm::ivec3 size = grid.extent - 2 * Grid::border;
    const double snugEdge = nearestCentres * 4 / 3;
    // Past some 500 MB of cells, scattered reads on an H100 are twenty times slower; longer lists cost far less.
    constexpr double mostCells = 5e6;
    const double edgeWithinReach = std::cbrt(static_cast<double>(size.x) * size.y * size.z / mostCells);
    const double edge = std::clamp(edgeWithinReach, snugEdge, 2 * snugEdge);
    CellLayout layout = CellLayout::covering(Grid::border, size, static_cast<float>(edge), margin, device);
    layout.wraps = grid.wraps();
    return layout;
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
    program.set("mostRoom", mostRoom).set("landingRadius", landingRadius);
    program.set("landsWhole", kind == DartKind::Whole).set("shrink", glm::vec2(shrink.scale, shrink.offset));
    program.set("minRadius", minRadius).set("maxRadius", maxRadius);
    program.set("radiusVariation", variation).set("maskAbove", maskAbove);
}

RuleTrees::RuleTrees(const Rules& rules, Assets& assets, bool atAnyDepth)
    : trees_(treesOf(rules, atAnyDepth), gridOf(rules), assets), wraps_(gridOf(rules).wraps()),
      radiusFieldShuts_(rules.order == Order::LargestFirst && rules.radius.field.active() != nullptr),
      shutSpace_(radiusFieldShuts_ || rules.container.active() != nullptr || rules.mask.field.active() != nullptr) {}

gpu::ShaderSource RuleTrees::source(std::string file) const {
    return wrappedIf(wraps_, {std::move(file), {}, {{"generated/trees.glsl", trees_.glsl()}}});
}

void RuleTrees::bind(gpu::Program& program) const {
    trees_.bind(program);
    program.set("radiusFieldShuts", radiusFieldShuts_);
}

} // namespace orbfill
