#include "packing/darts/schedule.hpp"

#include "packing/spheres/sphere.hpp"

#include <algorithm>
#include <cmath>

namespace orbfill {
namespace {

constexpr float leastShrunk = 0.5F; ///< of a dart's radius

/// How many voxels the block would have if `radius` were the least. Circles need four darts for a sphere's one. So
/// would a skin, which only takes those within half a voxel of it, but those cost more.
double naturalVoxels(const LayerRules& rules, double radius) {
    const glm::dvec3 size = glm::dvec3(rules.size) * double{Grid::leastRadius} / radius;
    return size.x * size.y * (rules.place == Place::Flat ? 4 : rules.place == Place::Surface ? 2 * size.z : size.z);
}

std::uint32_t dartsFor(double voxels, double perVoxel, double fewest) {
    return static_cast<std::uint32_t>(std::clamp(perVoxel * voxels, fewest, double{DartBudget::all}));
}

double largestThatFits(const LayerRules& rules) {
    const double fitting = 0.5 * rules.radius.fraction * std::min({rules.size.x, rules.size.y, rules.size.z});
    return std::min(double{rules.radius.max}, fitting);
}

/// How the least radius falls from stage to stage, and how the darts are shared out.
struct Descent {
    double stepsPerFold;
    double sharePower; ///< small holes are many, and need more darts
    double lastShare;  ///< no later stage fills what the last one misses
};

std::vector<DartStage> stagesDown(const LayerRules& rules, std::uint32_t budget, const Descent& descent) {
    const double smallest = rules.radius.min;
    const double largest = largestThatFits(rules);
    if (rules.order == Order::Random || largest <= smallest)
        return {{budget, rules.radius.min}};

    const int steps = static_cast<int>(std::ceil(descent.stepsPerFold * std::log(largest / smallest)));
    std::vector<double> radii;
    std::vector<double> sharesSoFar;
    double shares = 0;
    for (int step = 0; step <= steps; ++step) {
        radii.push_back(smallest * std::pow(largest / smallest, static_cast<double>(steps - step) / steps));
        shares += step == steps ? descent.lastShare : std::pow(radii.back() / smallest, -descent.sharePower);
        sharesSoFar.push_back(shares);
    }

    std::vector<DartStage> stages;
    stages.reserve(radii.size());
    for (int step = 0; step <= steps; ++step)
        stages.push_back({static_cast<std::uint32_t>(std::llround(budget * (sharesSoFar[step] / shares))),
                          std::min(static_cast<float>(radii[step]), rules.radius.max)});
    return stages;
}

DartPlan planPlain(const LayerRules& rules, double dartsPerVoxel, double fewest) {
    const double voxels = naturalVoxels(rules, rules.radius.min);
    const std::uint32_t budget = rules.darts.count.value_or(dartsFor(voxels, dartsPerVoxel, fewest));
    // More darts find the middle of each hole more closely, and only then do finer steps pay.
    const double stepsPerFold = std::clamp(8 * std::pow(budget / voxels, 0.125), 2.0, 16.0);
    return {rules, stagesDown(rules, budget, {stepsPerFold, 1.25, 3})};
}

/// Tight spheres take all the room that they can.
LayerRules tightened(LayerRules rules) {
    rules.radius.fraction = 1;
    return rules;
}

bool fillsHoles(const LayerRules& rules) {
    return rules.settle == Settle::Tight && rules.order == Order::LargestFirst && rules.radius.min < rules.radius.max &&
           rules.place != Place::Surface;
}

/// The largest spheres alone, which jam before the holes between them are filled.
DartPlan planLargest(LayerRules rules, double room) {
    rules.radius.variation = 0; // largest first, it would only be a wait for a dart that wants the most
    rules.radius.max = std::max(static_cast<float>(largestThatFits(rules)), rules.radius.min);
    const float least = rules.radius.field.active() != nullptr ? rules.radius.min : rules.radius.max;
    const float scale = 1 - shareShrunk(rules, room, least);
    return {rules, {{dartsFor(naturalVoxels(rules, least), 1, 1 << 14), least}}, {scale, 0, scale}, DartKind::Whole};
}

DartPlan planShrunk(const LayerRules& rules, double room) {
    DartPlan plan = planPlain(rules, rules.place == Place::Surface ? 0.5 : 1, 1 << 16);
    // All lose the same length, so that growing back buries no small sphere in a large one.
    const float share = shareShrunk(rules, room, rules.radius.min + rules.gap / 2);
    plan.shrink = {1, share * rules.radius.min / rules.grid.voxel, 1 - share};
    return plan;
}

} // namespace

std::vector<DartStage> coarseStages(const LayerRules& rules, std::uint32_t budget) {
    return stagesDown(rules, budget, {3, 1.25, 3});
}

double dartsToFill(const LayerRules& rules, double radius) {
    return std::max(2 * naturalVoxels(rules, radius), double{1 << 16});
}

/// At three quarters of their size, darts number a twentieth more than will jam; walls and planes order more. Where
/// only a few fit, a badly placed one keeps another out, unless they are thrown at half their size.
float shareShrunk(const LayerRules& rules, double room, float radius) {
    const double fitting = 0.64 * room / rules.measureOf(radius);
    const double usual = rules.place == Place::Surface         ? 0.31
                         : rules.place == Place::Flat          ? 0.29
                         : rules.container.active() != nullptr ? 0.28
                                                               : 0.25;
    return static_cast<float>(usual + (0.5 - usual) * std::pow(30 / std::max(fitting, 30.0), 0.75));
}

DartPlan planDarts(const LayerRules& rules, double room) {
    if (rules.hidden)
        return {rules, {{0, rules.radius.min}}};
    if (rules.settle == Settle::None || (rules.settle == Settle::Gravity && !rules.count && !rules.fill))
        return planPlain(rules, 4, 1 << 20);
    DartPlan plan = fillsHoles(rules) ? planLargest(tightened(rules), room)
                                      : planShrunk(rules.settle == Settle::Tight ? tightened(rules) : rules, room);
    plan.rules.fill = rules.fill.value_or(1); // past which they could only be taken out again
    return plan;
}

bool couldShrinkMore(const DartPlan& plan) {
    return !plan.isMix() && plan.shrink != Shrink() && plan.shrink.gapScale > leastShrunk;
}

void shrinkMore(DartPlan& plan, double gain) {
    Shrink& shrink = plan.shrink;
    const float left = std::max(shrink.gapScale / static_cast<float>(std::pow(gain, 0.4)), leastShrunk);
    shrink = {shrink.offset > 0 ? 1 : left, shrink.offset * (1 - left) / (1 - shrink.gapScale), left};
}

std::optional<DartPlan> planHoles(const LayerRules& rules, bool mayBeBuried) {
    // Spheres that wedge in creases and seams are taken for a jam, while others may still have room.
    const bool mayBeLeftBare = rules.place == Place::Surface && rules.settle == Settle::Tight && rules.sizes.empty() &&
                               (rules.inset != 0 || mayBeBuried);
    if (mayBeLeftBare && !rules.hidden) {
        DartPlan plan = planPlain(tightened(rules), 1, 1 << 16);
        plan.mayBeBuried = mayBeBuried;
        return plan;
    }
    if (!fillsHoles(rules) || rules.hidden)
        return std::nullopt;
    DartPlan plan{tightened(rules), {}, {}, DartKind::Climbing};
    plan.rules.radius.variation = 0;
    const std::uint32_t budget =
        rules.darts.count.value_or(dartsFor(naturalVoxels(rules, rules.radius.min), 0.7, 1 << 16));
    plan.stages = stagesDown(plan.rules, budget, {3, rules.dimensions() == 3 ? 2.2 : 1.5, 1.5});
    return plan;
}

} // namespace orbfill
