#include "packing/darts/schedule.hpp"

#include "packing/spheres/sphere.hpp"

#include <algorithm>
#include <cmath>

namespace orbfill {
namespace {

/// How many voxels the block would have if `radius` were the least.
double naturalVoxels(const Rules& rules, double radius) {
    const glm::dvec3 size = glm::dvec3(rules.size) * double{Grid::leastRadius} / radius;
    return size.x * size.y * size.z;
}

std::uint32_t dartsFor(double voxels, double perVoxel, double fewest) {
    return static_cast<std::uint32_t>(std::clamp(perVoxel * voxels, fewest, double{DartBudget::all}));
}

double largestThatFits(const Rules& rules) {
    const double fitting = 0.5 * rules.radius.fraction * std::min({rules.size.x, rules.size.y, rules.size.z});
    return std::min(double{rules.radius.max}, fitting);
}

/// How the least radius falls from stage to stage, and how the darts are shared out.
struct Descent {
    double stepsPerFold;
    double sharePower; ///< small holes are many, and need more darts
    double lastShare;  ///< no later stage fills what the last one misses
};

std::vector<DartStage> stagesDown(const Rules& rules, std::uint32_t budget, const Descent& descent) {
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

DartPlan planPlain(const Rules& rules, double dartsPerVoxel, double fewest) {
    const double voxels = naturalVoxels(rules, rules.radius.min);
    const std::uint32_t budget = rules.darts.count.value_or(dartsFor(voxels, dartsPerVoxel, fewest));
    // More darts find the middle of each hole more closely, and only then do finer steps pay.
    const double stepsPerFold = std::clamp(8 * std::pow(budget / voxels, 0.125), 2.0, 16.0);
    return {rules, stagesDown(rules, budget, {stepsPerFold, 1.25, 3})};
}

/// At three quarters of their size, darts number a twentieth more than will jam. Where only a few fit, a badly placed
/// one keeps another out, unless they are thrown at half their size.
float shareShrunk(double volume, float radius) {
    const double fitting = 0.64 * volume / sphereVolume(radius);
    return static_cast<float>(0.25 + 0.25 * std::pow(30 / std::max(fitting, 30.0), 0.75));
}

/// Tight spheres take all the room that they can.
Rules tightened(Rules rules) {
    rules.radius.fraction = 1;
    return rules;
}

bool fillsHoles(const Rules& rules) {
    return rules.settle == Settle::Tight && rules.order == Order::LargestFirst && rules.radius.min < rules.radius.max;
}

/// The largest spheres alone, which jam before the holes between them are filled.
DartPlan planLargest(Rules rules, double volume) {
    rules.radius.variation = 0; // largest first, it would only be a wait for a dart that wants the most
    rules.radius.max = std::max(static_cast<float>(largestThatFits(rules)), rules.radius.min);
    const float least = rules.radius.field.active() != nullptr ? rules.radius.min : rules.radius.max;
    const float scale = 1 - shareShrunk(volume, least);
    return {rules, {{dartsFor(naturalVoxels(rules, least), 1, 1 << 14), least}}, {scale, 0, scale}, DartKind::Whole};
}

DartPlan planShrunk(const Rules& rules, double volume) {
    DartPlan plan = planPlain(rules, 1, 1 << 16);
    // All lose the same length, so that growing back buries no small sphere in a large one.
    const float share = shareShrunk(volume, rules.radius.min + rules.gap / 2);
    plan.shrink = {1, share * rules.radius.min / gridOf(rules).voxel, 1 - share};
    return plan;
}

} // namespace

DartPlan planDarts(const Rules& rules, double volume) {
    if (rules.settle == Settle::None || (rules.settle == Settle::Gravity && !rules.count && !rules.fill))
        return planPlain(rules, 4, 1 << 20);
    DartPlan plan = fillsHoles(rules) ? planLargest(tightened(rules), volume)
                                      : planShrunk(rules.settle == Settle::Tight ? tightened(rules) : rules, volume);
    plan.rules.fill = rules.fill.value_or(1); // past which they could only be taken out again
    return plan;
}

std::optional<DartPlan> planHoles(const Rules& rules) {
    if (!fillsHoles(rules))
        return std::nullopt;
    DartPlan plan{tightened(rules), {}, {}, DartKind::Climbing};
    plan.rules.radius.variation = 0;
    const std::uint32_t budget =
        rules.darts.count.value_or(dartsFor(naturalVoxels(rules, rules.radius.min), 0.7, 1 << 16));
    plan.stages = stagesDown(plan.rules, budget, {3, 2.2, 1.5});
    return plan;
}

} // namespace orbfill
