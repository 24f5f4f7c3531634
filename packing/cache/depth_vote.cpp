#include "packing/cache/depth_vote.hpp"

#include "packing/spheres/seed.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace orbfill {
namespace {

constexpr int mostSampled = 64;
constexpr int probesPerSphere = 16;

/// A spiral over the unit disc across x, the one axis that no depth changes.
glm::dvec3 probeOffset(int probe) {
    constexpr double goldenAngle = 2.39996;
    return std::sqrt(probe / (probesPerSphere - 1.0)) *
           glm::dvec3(0, std::cos(probe * goldenAngle), std::sin(probe * goldenAngle));
}

} // namespace

DepthVote::DepthVote(int width, std::uint32_t rows) : width_(width), rows_(rows) {
    constexpr std::uint32_t least = 2 * Grid::border + 1;
    for (std::uint32_t depth = least; depth <= Grid::maxExtent && rows / depth >= least; ++depth)
        if (rows % depth == 0 && rows / depth <= Grid::maxExtent)
            depths_.push_back(static_cast<int>(depth));
    hits_.resize(depths_.size());
}

glm::ivec3 DepthVote::extentAt(int depth) const {
    return {width_, rows_ / static_cast<std::uint32_t>(depth), depth};
}

void DepthVote::sample(CacheVoxel sphere) {
    if (sampled_ == mostSampled)
        return;
    ++sampled_;
    const double wellInside = isPossibleRadius(sphere.radius) ? std::max(sphere.radius - 1.0, 0.0) : 0;
    for (std::uint32_t candidate = 0; candidate < depths_.size(); ++candidate) {
        const glm::ivec3 extent = extentAt(depths_[candidate]);
        const glm::dvec3 centre = seedCentre(sphere.seed, extent);
        for (int probe = 0; probe < probesPerSphere; ++probe) {
            const glm::uvec3 voxel =
                glm::clamp(glm::ivec3(centre + wellInside * probeOffset(probe)), glm::ivec3(0), extent - 1);
            probes_.push({voxel.y + voxel.z * static_cast<std::uint32_t>(extent.y), voxel.x, sphere.seed, candidate});
        }
    }
}

void DepthVote::check(std::uint32_t row, CacheRow voxels) {
    for (; !probes_.empty() && probes_.top().row <= row; probes_.pop()) {
        const Probe& probe = probes_.top();
        if (probe.row == row && voxels[probe.x].seed == probe.seed)
            ++hits_[probe.candidate];
    }
}

std::vector<int> DepthVote::winners() const {
    // Overlapping spheres hide parts of each other, so even the true depth may miss many probes.
    constexpr double leastShareOfProbes = 0.4;
    constexpr double leastShareOfBest = 0.9;
    const int best = hits_.empty() ? 0 : *std::max_element(hits_.begin(), hits_.end());
    const double needed = std::max(leastShareOfBest * best, leastShareOfProbes * sampled_ * probesPerSphere);
    std::vector<int> winners;
    for (std::size_t candidate = 0; candidate < depths_.size(); ++candidate)
        if (hits_[candidate] >= needed)
            winners.push_back(depths_[candidate]);
    return winners;
}

} // namespace orbfill
