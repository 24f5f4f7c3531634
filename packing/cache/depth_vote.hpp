#pragma once

#include "packing/cache/cache_voxel.hpp"

#include <queue>

namespace orbfill {

/// Works out a cache's depth while its rows stream by. Every divisor of the image's height says where a seed's sphere
/// would lie; only under the true one do the voxels there name that seed.
class DepthVote {
public:
    DepthVote(int width, std::uint32_t rows);

    /// All depths that make a grid of these rows, rising.
    const std::vector<int>& possible() const { return depths_; }
    glm::ivec3 extentAt(int depth) const;

    /// Give it each sphere when it first appears, before that row's check(). It heeds only the first few dozen.
    void sample(CacheVoxel sphere);
    void check(std::uint32_t row, CacheRow voxels);

    /// Those that fit about as well as the best, rising; none if even that one fits poorly.
    std::vector<int> winners() const;

private:
    struct Probe {
        std::uint32_t row;
        std::uint32_t x;
        std::uint32_t seed;
        std::uint32_t candidate;
        bool operator<(const Probe& other) const { return row > other.row; }
    };

    int width_;
    std::uint32_t rows_;
    std::vector<int> depths_;
    std::vector<int> hits_;
    std::priority_queue<Probe> probes_;
    int sampled_ = 0;
};

} // namespace orbfill
