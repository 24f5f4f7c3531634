#include "packing/gpu/pacer.hpp"

#include <algorithm>

namespace orbfill::gpu {
namespace {

constexpr std::uint64_t longestDispatch = 65535;
constexpr std::uint64_t usualStripes = 16;
constexpr double briefShare = 1.0 / 6;  // of the budget
constexpr double firstShare = 1.0 / 32; // of a run
constexpr double mostGrowth = 32;

Dispatch dispatchOf(std::uint64_t first, std::uint64_t length, std::uint64_t stripes, std::uint64_t stripeLength) {
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(length), static_cast<std::uint32_t>(stripes),
            static_cast<std::uint32_t>(stripeLength)};
}

} // namespace

bool Pacer::isDue(double expectedShare) {
    constexpr double leastCounted = 1.0 / 2000;
    return (untimedShare_ += std::max(expectedShare, leastCounted)) >= 1;
}

bool Pacer::needsSize(Seconds budget) {
    constexpr double likelyGrowth = 8;
    const double share = static_cast<double>(lastGroups_) * secondsPerGroup_ / budget.count();
    return likelyGrowth * share >= briefShare || isDue(share);
}

void Pacer::run(const Run& run) {
    lastGroups_ = run.groups;
    if (run.groups == 0)
        return;
    const double brief = briefShare * run.budget.count();
    const double share = static_cast<double>(run.groups) * run.weight * secondsPerGroup_ / run.budget.count();
    const bool isBrief = share < briefShare;
    const bool isTimed = !isBrief || run.progress != nullptr || isDue(share);
    const std::uint64_t stripes = isBrief ? (run.groups - 1) / longestDispatch + 1 : std::min(usualStripes, run.groups);
    const std::uint64_t stripeLength = run.groups / stripes;
    const double columnWeight = static_cast<double>(stripes) * run.weight;
    const auto all = static_cast<double>(stripeLength);
    double length = isBrief ? all : std::min(firstShare * all, brief / (columnWeight * secondsPerGroup_));

    // Too few to tell anything by.
    if (const std::uint64_t spare = run.groups % stripes; spare > 0)
        run.launch(dispatchOf(run.groups - spare, spare, 1, spare));
    for (std::uint64_t first = 0; first < stripeLength;) {
        const std::uint64_t taken =
            std::min({static_cast<std::uint64_t>(std::clamp(length, 1.0, all)), stripeLength - first, longestDispatch});
        if (isTimed && (first == 0 || run.progress != nullptr))
            run.await(); // for what came before
        run.launch(dispatchOf(first, taken, stripes, stripeLength));
        first += taken;
        if (!isTimed)
            continue;
        untimedShare_ = 0;
        const double secondsPerColumn = std::max(run.await().count(), 1e-7) / static_cast<double>(taken);
        // A short last part is mostly the wait for one.
        if (static_cast<double>(2 * taken) >= std::min(length, all))
            secondsPerGroup_ = secondsPerColumn / columnWeight;
        length = std::min(run.budget.count() / secondsPerColumn, mostGrowth * static_cast<double>(taken));
        if (run.progress != nullptr)
            (*run.progress)(static_cast<double>(first) / all);
    }
}

} // namespace orbfill::gpu
