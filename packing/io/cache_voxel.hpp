#pragma once

#include "packing/spheres/sphere.hpp"

#include <bit>
#include <cstring>

namespace orbfill {

/// Two pixels of a cache: the radius's bits in the low half, the seed in the high.
using CacheVoxel = std::uint64_t;

inline CacheVoxel voxelOf(Sphere sphere) {
    return CacheVoxel{sphere.seed} << 32 | std::bit_cast<std::uint32_t>(sphere.radius);
}

inline Sphere sphereOf(CacheVoxel voxel) {
    return {static_cast<std::uint32_t>(voxel >> 32), std::bit_cast<float>(static_cast<std::uint32_t>(voxel))};
}

inline CacheVoxel voxelAt(const std::uint8_t* row, std::size_t x) {
    CacheVoxel voxel = 0;
    std::memcpy(&voxel, row + x * sizeof voxel, sizeof voxel);
    return voxel;
}

/// Whether a cache may hold a sphere of this radius, in voxels.
inline bool isPossibleRadius(float radius) {
    return radius > 0 && radius <= Grid::maxExtent;
}

} // namespace orbfill
