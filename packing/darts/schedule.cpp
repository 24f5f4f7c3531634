#include "packing/darts/schedule.hpp"

#include "packing/spheres/grid.hpp"

#include <algorithm>
#include <cmath>

namespace orbfill {
namespace {

double naturalVoxels(const Rules& rules) {
    const glm::dvec3 size = glm::dvec3(rules.size) * double{Grid::leastRadius} / double{rules.radius.min};
    return size.x * size.y * size.z;
}

} // namespace

std::uint32_t dartBudget(const Rules& rules) {
    constexpr double dartsPerVoxel = 4;
    constexpr double fewest = 1 << 20;
    const double usual = std::clamp(dartsPerVoxel * naturalVoxels(rules), fewest, double{DartBudget::all});
    return rules.darts.count.value_or(static_cast<std::uint32_t>(usual));
}

std::vector<DartStage> stagesOf(const Rules& rules) {
    const std::uint32_t budget = dartBudget(rules);
    const double smallest = rules.radius.min;
    const double fitting = 0.5 * rules.radius.fraction * std::min({rules.size.x, rules.size.y, rules.size.z});
    const double largest = std::min(double{rules.radius.max}, fitting);
    if (rules.order == Order::Random || largest <= smallest)
        return {{budget, rules.radius.min}};

    // More darts find the middle of each hole more closely, and only then do finer steps pay.
    const double stepsPerFold = std::clamp(8 * std::pow(budget / naturalVoxels(rules), 0.125), 2.0, 16.0);
    const int steps = static_cast<int>(std::ceil(stepsPerFold * std::log(largest / smallest)));
    std::vector<double> radii;
    std::vector<double> sharesSoFar;
    double shares = 0;
    for (int step = 0; step <= steps; ++step) {
        radii.push_back(smallest * std::pow(largest / smallest, static_cast<double>(steps - step) / steps));
        // Measured: small holes are many and need more darts, and no later stage fills what the last one misses.
        shares += step == steps ? 3 : std::pow(radii.back() / smallest, -1.25);
        sharesSoFar.push_back(shares);
    }

    std::vector<DartStage> stages;
    stages.reserve(radii.size());
    for (int step = 0; step <= steps; ++step)
        stages.push_back({static_cast<std::uint32_t>(std::llround(budget * (sharesSoFar[step] / shares))),
                          std::min(static_cast<float>(radii[step]), rules.radius.max)});
    return stages;
}

} // namespace orbfill
