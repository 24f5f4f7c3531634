#pragma once

#include "packing/base/progress.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// What a packing holds, measured in double precision. Lengths are in voxels.
struct Audit {
    static constexpr double tolerance = 0.001; ///< a pair counts as overlapping past this depth
    static constexpr double contactGap = 0.01; ///< a pair touches if it is nearer than this share of its smaller radius

    std::uint64_t overlappingPairs = 0;
    double worstOverlap = 0; ///< the largest sum of two radii less the distance between their centres, or 0
    std::uint64_t touchingPairs = 0;
    double contacts = 0; ///< how many others a sphere touches, on average
    double leastRadius = 0;
    double greatestRadius = 0;
};

/// Checks every pair that could touch, on all cores. It shares nothing with the packer and needs no GL context.
Audit audit(const Packing& packing, const Progress& progress = ignoreProgress);

} // namespace orbfill
