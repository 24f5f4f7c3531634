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

void Settler::start(const DartPlan& plan, glm::vec2 radii, bool keepsAll, Assets& assets) {
    round_.reset();
    bodies_.load(spheres_, plan, radii, keepsAll, assets);
    const float height = plan.rules.size.y / spheres_.grid().voxel / bodies_.leastSize();
    annealing_ = Annealing({plan.shrink != Shrink(), keepsAll, plan.rules.settle == Settle::Gravity ? height : 0});
    round_ = Annealing::first();
    stepsTaken_ = 0;
}

bool Settler::step(Seconds budget) {
    const auto start = Clock::now();
    Round& round = round_.value();
    bodies_.cull(std::exchange(round.culled, 0));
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

double Settler::publish(std::uint32_t mostSpheres, double mostVolume) {
    const double voxel = spheres_.grid().voxel;
    double volume = 0;
    for (const Sphere& pin : spheres_.given())
        volume += sphereVolume(pin.radius * voxel);
    for (const float radius : bodies_.publish(spheres_)) {
        if (spheres_.count() >= mostSpheres || volume >= mostVolume)
            break;
        spheres_.grow(1);
        volume += sphereVolume(radius * voxel);
    }
    return volume;
}

} // namespace orbfill
