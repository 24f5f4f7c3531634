#include "packing/settle/settler.hpp"

#include <cmath>
#include <utility>

namespace orbfill {
namespace {

Drive between(const Drive& from, const Drive& to, float share) {
    return {std::lerp(from.swell, to.swell, share), std::lerp(from.speedLimit, to.speedLimit, share),
            std::lerp(from.gravity, to.gravity, share), std::lerp(from.mostBorne, to.mostBorne, share),
            to.looseGravity};
}

} // namespace

void Settler::start(const DartPlan& plan, glm::vec2 radii, Terms terms, Assets& assets) {
    round_.reset();
    bodies_.load(spheres_, plan, radii, terms.keepsAll, assets);
    const float height = plan.rules.size.y / spheres_.grid().voxel / bodies_.leastSize();
    annealing_ = Annealing({.beginsOverlapped = plan.shrink != Shrink(),
                            .keepsAll = terms.keepsAll,
                            .fallHeight = plan.rules.settle == Settle::Gravity ? height : 0,
                            .mayGiveUp = terms.mayGiveUp,
                            .mayCull = terms.mayCull,
                            .looseEndings = terms.looseEndings,
                            .dimensions = plan.rules.dimensions(),
                            .firstScale = plan.isMix() ? plan.shrink.scale : 1,
                            .mostGrowth = std::min(0.03F, 0.25F * bodies_.leastSize() / radii.y)});
    round_ = Annealing::first();
    stepsTaken_ = 0;
}

bool Settler::step(Seconds budget) {
    const auto start = Clock::now();
    Round& round = round_.value();
    bodies_.cull(std::exchange(round.culled, 0));
    if (const std::optional<float> scale = std::exchange(round.grownTo, std::nullopt))
        bodies_.grow(*scale);
    while (stepsTaken_ < round.steps) {
        const float share = static_cast<float>(++stepsTaken_) / static_cast<float>(round.steps);
        bodies_.step(between(round.from, round.to, share), round.inertia);
        if (secondsSince(start) >= budget.count())
            return false;
    }
    round_ = annealing_.next(bodies_.survey(round));
    stepsTaken_ = 0;
    return true;
}

Settler::Tally Settler::publish(const LayerRules& rules, double mostMeasure) {
    Tally tally;
    const auto add = [&](double radius) {
        ++tally.spheres;
        tally.measure += rules.measureOf(radius * rules.grid.voxel);
    };
    for (const Sphere& pin : spheres_.given())
        if (pin.layer == rules.index)
            add(pin.radius);
    for (const float radius : bodies_.publish(spheres_)) {
        if (tally.spheres >= rules.count.value_or(UINT32_MAX) || tally.measure >= mostMeasure)
            break;
        spheres_.grow(1);
        add(radius);
    }
    return tally;
}

} // namespace orbfill
