#pragma once

#include "packing/spheres/grid.hpp"

#include <bit>
#include <span>

namespace orbfill {

/// Two pixels of a cache, as they lie in a row.
struct CacheVoxel {
    float radius = 0;
    std::uint32_t seed = 0; ///< 0 names no sphere, whatever the radius

    std::uint64_t bits() const { return std::bit_cast<std::uint64_t>(*this); }
    bool operator==(const CacheVoxel& other) const { return bits() == other.bits(); }
};

using CacheRow = std::span<const CacheVoxel>;

/// Whether a cache may hold a sphere of this radius, in voxels.
inline bool isPossibleRadius(double radius) {
    return radius > 0 && radius <= Grid::maxExtent;
}

} // namespace orbfill
