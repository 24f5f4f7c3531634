#include "packing/darts/dart_rules.hpp"
#include "shaders/darts/records.hpp"

#include <algorithm>

namespace orbfill {
namespace {

std::vector<NamedTree> treesOf(const LayerRules& rules, const std::optional<ContainerSurface>& surface,
                               bool atAnyDepth) {
    NamedTree container =
        surface ? surface->tree() : NamedTree{"containerShape", NodeKind::Shape, rules.container.active()};
    container.part = rules.place == Place::Flat ? Part::Section : Part::Whole;
    if (atAnyDepth)
        container.leastDepth = -1e6;
    return {container,
            {"radiusField", NodeKind::Field, rules.radius.field.active()},
            {"maskField", NodeKind::Field, rules.mask.field.active()}};
}

} // namespace

DartRules::DartRules(const DartPlan& plan, const DartStage& stage)
    : grid(plan.rules.grid), dartOrder(glsl::dartOrder(plan.rules.seed)), shrink(plan.shrink), kind(plan.kind),
      place(plan.rules.place), mayBeBuried(plan.mayBeBuried), inset(plan.rules.inset),
      fraction(plan.rules.radius.fraction), variation(plan.rules.radius.variation),
      maskAbove(plan.rules.mask.field.active() != nullptr ? plan.rules.mask.above : -1) {
    const LayerRules& rules = plan.rules;
    slack = 0x1p-21F * static_cast<float>(std::max({grid.extent.x, grid.extent.y, grid.extent.z}));
    halfBlock = 0.5F * rules.size / grid.voxel - slack;
    halfBlock.z = place == Place::Flat ? 1e9F : halfBlock.z;
    gap = rules.gap / grid.voxel + slack;
    // At its full size a sphere must fit between the walls, if only just, and keep clear of its own copies.
    constexpr float justFits = 2e-4F;
    const glm::vec3 widest = halfBlock + slack + justFits - 0.5F * gap * glm::vec3(rules.wrap);
    mostRoom = shrink.thrown(std::min({widest.x, widest.y, widest.z}));
    // Only the copy of a sphere that is nearest to a dart's foot is measured, so no other may be within its reach.
    for (int axis = 0; axis < 3; ++axis)
        if (place == Place::Surface && inset != 0 && rules.wrap[axis])
            mostRoom = std::min(mostRoom, widest[axis] / 3);
    halfBlock = glm::mix(halfBlock, glm::vec3(1e9F), rules.wrap);
    gap *= shrink.gapScale;

    const auto inVoxels = [this](float radius) {
        return shrink.thrown(std::max(radius / grid.voxel, Grid::leastRadius));
    };
    minRadius = inVoxels(stage.quota > 0 ? stage.leastRadius : rules.radius.min);
    maxRadius = inVoxels(stage.quota > 0 ? stage.mostRadius : rules.radius.max);
    leastRadius = landingRadius = inVoxels(stage.leastRadius);
    // Few darts would hit the very middle of a hole that is only just large enough.
    if (kind == DartKind::Climbing)
        leastRadius = 0.6F * landingRadius;
    // Any thinner, and more darts would be needed; any thicker, and a dart's own room would say little of its foot's.
    if (place == Place::Surface) {
        shell = std::min(landingRadius / 3, 4.0F);
        leastRadius = std::max((1 - std::abs(inset)) * landingRadius - shell, -0.5F);
    }
}

CellLayout DartRules::cells(const gpu::Device& device, float pinRadius) const {
    // A climber has to see all sides of its hole, which may be nearly as large as those of the stage before.
    const float seen = kind == DartKind::Climbing ? 1.2F * landingRadius : landingRadius;
    const float margin = std::min(seen / fraction + gap, 2 * pinRadius);
    const float nearestCentres = std::min(kind == DartKind::Climbing ? leastRadius : landingRadius, pinRadius) + margin;
    glm::ivec3 size = grid.extent - 2 * Grid::border;
    size.z = place == Place::Flat ? 1 : size.z;
    const double snugEdge = nearestCentres * 4 / 3;
    // Past some 500 MB of cells, scattered reads on an H100 are twenty times slower; longer lists cost far less.
    constexpr double mostCells = 5e6;
    const double edgeWithinReach = std::cbrt(static_cast<double>(size.x) * size.y * size.z / mostCells);
    const double edge = std::clamp(edgeWithinReach, snugEdge, 2 * snugEdge);
    CellLayout layout = CellLayout::covering(Grid::border, size, static_cast<float>(edge), margin, device);
    layout.wraps = grid.wraps();
    if (place == Place::Flat) // the plane runs through the middle of the first parts
        layout.origin.z = 0.5F * (static_cast<float>(grid.extent.z) - layout.edge / glsl::partsPerEdge);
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
    program.set("isFlat", place == Place::Flat).set("inset", inset).set("shell", shell).set("mayBeBuried", mayBeBuried);
    program.set("minRadius", minRadius).set("maxRadius", maxRadius);
    program.set("radiusVariation", variation).set("maskAbove", maskAbove);
}

gpu::ShaderSource placedAs(Place place, bool wraps, gpu::ShaderSource source) {
    source.defines.emplace("ON_SURFACE", place == Place::Surface ? "1" : "0");
    return wrappedIf(wraps, std::move(source));
}

RuleTrees::RuleTrees(const LayerRules& rules, Assets& assets, bool atAnyDepth)
    : surface_(rules.place == Place::Surface ? std::make_optional<ContainerSurface>(rules, assets) : std::nullopt),
      trees_(treesOf(rules, surface_, atAnyDepth), rules.grid, assets), wraps_(rules.grid.wraps()),
      radiusFieldShuts_(rules.order == Order::LargestFirst && rules.radius.field.active() != nullptr),
      shutSpace_(radiusFieldShuts_ || rules.container.active() != nullptr || rules.mask.field.active() != nullptr) {}

gpu::ShaderSource RuleTrees::source(std::string file) const {
    gpu::ShaderSource source{std::move(file), {}, {{"generated/trees.glsl", trees_.glsl()}, {"chosen_foot.glsl", ""}}};
    if (surface_)
        surface_->define(source);
    return placedAs(surface_ ? Place::Surface : Place::Volume, wraps_, std::move(source));
}

void RuleTrees::bind(gpu::Program& program) const {
    trees_.bind(program);
    if (surface_)
        surface_->bind(program);
    program.set("radiusFieldShuts", radiusFieldShuts_);
}

} // namespace orbfill
