#include "packing/spheres/audit.hpp"

#include "packing/spheres/ball_index.hpp"
#include "packing/spheres/crossing.hpp"

#include <algorithm>
#include <atomic>
#include <future>

namespace orbfill {
namespace {

void addOverlaps(const Packing& packing, const BallIndex& balls, const BallIndex::Item& ball, Audit& audit) {
    balls.forSmallerNear(ball, Audit::contactGap * ball.radius, [&](const BallIndex::Item& other, double distance) {
        double overlap = ball.radius + other.radius - distance;
        if (overlap > 0 && (packing.pieceAt(ball.index) != nullptr || packing.pieceAt(other.index) != nullptr))
            overlap = depthOfCrossing(packing, ball.index, other.index);
        audit.touchingPairs += -overlap < Audit::contactGap * other.radius ? 1 : 0;
        audit.worstOverlap = std::max(audit.worstOverlap, overlap);
        audit.overlappingPairs += overlap > Audit::tolerance ? 1 : 0;
    });
}

Audit findOverlaps(const Packing& packing, const Progress& progress) {
    const std::size_t batch = packing.hasPieces() ? 32 : 4096;
    const BallIndex balls(packing.spheres, packing.grid.period());
    const std::size_t count = packing.spheres.size();
    std::atomic<std::size_t> next = 0;
    const auto work = [&](const Progress& report) {
        Audit found;
        for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;) {
            try {
                report(static_cast<double>(first) / static_cast<double>(count));
            } catch (...) {
                next = count; // the other threads stop too
                throw;
            }
            for (std::size_t index = first; index < std::min(count, first + batch); ++index)
                addOverlaps(packing, balls, balls.items()[index], found);
        }
        return found;
    };
    std::vector<std::future<Audit>> others(std::min<std::size_t>(count / batch, std::thread::hardware_concurrency()));
    for (auto& other : others)
        other = std::async(std::launch::async, work, ignoreProgress);
    Audit total = work(progress);
    for (auto& other : others) {
        const Audit found = other.get();
        total.overlappingPairs += found.overlappingPairs;
        total.touchingPairs += found.touchingPairs;
        total.worstOverlap = std::max(total.worstOverlap, found.worstOverlap);
    }
    return total;
}

} // namespace

Audit audit(const Packing& packing, const Progress& progress) {
    if (packing.spheres.empty())
        return {.contacts = 0};
    Audit result = findOverlaps(packing, progress);
    if (!packing.hasPieces())
        result.contacts = 2 * static_cast<double>(result.touchingPairs) / static_cast<double>(packing.spheres.size());
    result.leastRadius = packing.spheres.front().radius;
    for (const Sphere& sphere : packing.spheres) {
        result.leastRadius = std::min(result.leastRadius, sphere.radius);
        result.greatestRadius = std::max(result.greatestRadius, sphere.radius);
    }
    return result;
}

std::optional<double> contactsOf(const Packing& packing, const Progress& progress) {
    return packing.hasPieces() ? std::nullopt : audit(packing, progress).contacts;
}

} // namespace orbfill
