#include "packing/flow/layer_flow.hpp"

#include "packing/darts/size_mix.hpp"

#include <utility>

namespace orbfill {
namespace {

/// Spheres that land in holes as darts do take their room as darts do. Any others keep their sizes, and have no order.
DartPlan planBirths(LayerRules rules) {
    if (std::optional<DartPlan> holes = planHoles(rules, true); holes && holes->kind == DartKind::Climbing)
        return *holes;
    const Settle settle = std::exchange(rules.settle, Settle::None);
    if (settle != Settle::None) {
        rules.order = Order::Random;
        rules.radius.fraction = 1;
        rules.darts = {};
    }
    DartPlan plan = planDarts(rules, 1);
    plan.rules.settle = settle;
    plan.kind = settle == Settle::None && rules.sizes.empty() ? DartKind::Plain : DartKind::Whole;
    return plan;
}

} // namespace

LayerFlow::LayerFlow(const LayerRules& layer, float largest, Assets& assets)
    : plan(planBirths(layer)), full(plan, {0, layer.radius.min}), trees(layer, assets, true) {
    const bool falls = layer.settle == Settle::Gravity;
    const bool takesRoom = plan.kind != DartKind::Whole;
    const float least = full.minRadius;
    way = {.halfBlock = full.halfBlock + 0.75F * full.slack, // as settling has it
           .gap = full.gap,
           .least = least,
           .most = std::max(std::min(largest / layer.grid.voxel, full.mostRoom), least),
           .stride = 0.3F * least,
           .swell = falls ? 0.04F * least : 0,
           .gravity = falls ? 0.003F * least : 0,
           .inertia = falls ? 0.97F : 0.6F,
           .tolerance = takesRoom ? 0.005F
                        : falls   ? 0.15F
                                  : 0.015F,
           .endDart = takesRoom && layer.darts.count ? *layer.darts.count : DartBudget::all,
           .takesRoom = takesRoom ? 1U : 0U,
           .isTight = !takesRoom && layer.settle == Settle::Tight ? 1U : 0U,
           .isFlat = layer.place == Place::Flat ? 1U : 0U};

    float before = 0;
    for (std::size_t index = 0; const double share : sharesByNumber(layer)) {
        const Size& size = layer.sizes[index++];
        const float upTo = before + static_cast<float>(share);
        if (share > 0)
            mixedSizes.emplace_back(before, upTo, size.least() / layer.grid.voxel, size.most() / layer.grid.voxel);
        before = upTo;
    }
}

gpu::Program& LayerFlow::load(gpu::Program& program, std::string file) const {
    trees.bind(program.load(trees.source(std::move(file))));
    full.bind(program);
    static const std::vector<glm::vec4> noSizes(1);
    return program.set("flowingLayer", plan.rules.index)
        .set("mixedSizes", mixedSizes.empty() ? noSizes : mixedSizes)
        .set("mixedSizeCount", static_cast<int>(mixedSizes.size()));
}

float LayerFlow::drawOf(float radius, float chance) const {
    if (mixedSizes.empty())
        return chance;
    const glm::vec4 band = std::ranges::min(
        mixedSizes, {}, [&](glm::vec4 size) { return std::abs(radius - std::clamp(radius, size.z, size.w)); });
    const float along = band.w > band.z ? (radius - band.z) / (band.w - band.z) : chance;
    return std::lerp(band.x, band.y, std::clamp(along, 0.001F, 0.999F));
}

std::size_t LayerFlow::sizeDrawn(float draw) const {
    std::size_t size = 0;
    while (size + 1 < mixedSizes.size() && draw >= mixedSizes[size].y)
        ++size;
    return size;
}

} // namespace orbfill
