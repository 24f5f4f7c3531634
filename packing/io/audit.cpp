#include "packing/io/audit.hpp"

#include "packing/spheres/seed.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <atomic>
#include <future>
#include <numbers>
#include <numeric>

namespace orbfill {
namespace {

struct Ball {
    glm::dvec3 centre;
    double radius;
};

/// Balls sorted by the cell of their centre. Each pair is found from its larger ball, which need look no farther than
/// twice its own radius; so the work follows the balls' total volume, however unequal they are.
class SortedBalls {
public:
    explicit SortedBalls(const Packing& packing) {
        const auto centreOf = [&](const Sphere& sphere) { return seedCentre(sphere.seed, packing.grid.extent); };
        origin_ = packing.grid.extent;
        glm::dvec3 far(0);
        for (const Sphere& sphere : packing.spheres) {
            const glm::dvec3 centre = centreOf(sphere);
            origin_ = glm::min(origin_, centre);
            far = glm::max(far, centre);
        }
        chooseCells(far - origin_, packing.spheres.size());
        for (const Sphere& sphere : packing.spheres)
            ++starts_[indexOf(cellOf(centreOf(sphere)))];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        balls_.resize(packing.spheres.size());
        for (const Sphere& sphere : packing.spheres) {
            const glm::dvec3 centre = centreOf(sphere);
            balls_[--starts_[indexOf(cellOf(centre))]] = {centre, sphere.radius};
        }
    }

    void addOverlapsOf(std::size_t index, Audit& audit) const {
        const Ball& ball = balls_[index];
        const glm::ivec3 low = cellOf(ball.centre - 2 * ball.radius);
        const glm::ivec3 high = cellOf(ball.centre + 2 * ball.radius);
        for (int z = low.z; z <= high.z; ++z)
            for (int y = low.y; y <= high.y; ++y) {
                const std::size_t end = starts_[indexOf({high.x, y, z}) + 1];
                for (std::size_t other = starts_[indexOf({low.x, y, z})]; other < end; ++other)
                    addPair(index, other, audit);
            }
    }

private:
    void chooseCells(glm::dvec3 size, std::size_t balls) {
        constexpr double cellsPerBall = 2;
        const auto cellsAt = [&](double edge) { return glm::floor(size / edge) + 1.0; };
        const auto product = [](glm::dvec3 cells) { return cells.x * cells.y * cells.z; };
        while (product(cellsAt(edge_)) > cellsPerBall * static_cast<double>(balls))
            edge_ *= 1.125;
        cells_ = cellsAt(edge_);
        starts_.resize(static_cast<std::size_t>(product(cells_)) + 1);
    }

    glm::ivec3 cellOf(glm::dvec3 point) const {
        return glm::clamp((point - origin_) * (1 / edge_), glm::dvec3(0), glm::dvec3(cells_ - 1));
    }

    std::size_t indexOf(glm::ivec3 cell) const {
        return (static_cast<std::size_t>(cell.z) * cells_.y + cell.y) * cells_.x + cell.x;
    }

    void addPair(std::size_t index, std::size_t otherIndex, Audit& audit) const {
        const Ball& ball = balls_[index];
        const Ball& other = balls_[otherIndex];
        const glm::dvec3 apart = ball.centre - other.centre;
        const double touching = ball.radius + other.radius;
        if (glm::dot(apart, apart) >= touching * touching ||
            std::pair(other.radius, otherIndex) >= std::pair(ball.radius, index))
            return;
        const double overlap = touching - glm::length(apart);
        audit.worstOverlap = std::max(audit.worstOverlap, overlap);
        audit.overlappingPairs += overlap > Audit::tolerance ? 1 : 0;
    }

    glm::dvec3 origin_{0};
    double edge_ = 4;
    glm::ivec3 cells_{1};
    std::vector<std::uint32_t> starts_;
    std::vector<Ball> balls_;
};

Audit findOverlaps(const Packing& packing, const Progress& progress) {
    constexpr std::size_t batch = 4096;
    const SortedBalls balls(packing);
    const std::size_t count = packing.spheres.size();
    std::atomic<std::size_t> next = 0;
    const auto work = [&](const Progress& report) {
        Audit found;
        for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;) {
            report(static_cast<double>(first) / static_cast<double>(count));
            for (std::size_t index = first; index < std::min(count, first + batch); ++index)
                balls.addOverlapsOf(index, found);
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
        total.worstOverlap = std::max(total.worstOverlap, found.worstOverlap);
    }
    return total;
}

} // namespace

Audit audit(const Packing& packing, const Progress& progress) {
    if (packing.spheres.empty())
        return {};
    Audit result = findOverlaps(packing, progress);
    result.leastRadius = packing.spheres.front().radius;
    for (const Sphere& sphere : packing.spheres) {
        const double radius = sphere.radius;
        result.leastRadius = std::min(result.leastRadius, sphere.radius);
        result.greatestRadius = std::max(result.greatestRadius, sphere.radius);
        result.volume += 4 * std::numbers::pi / 3 * radius * radius * radius;
    }
    return result;
}

} // namespace orbfill
