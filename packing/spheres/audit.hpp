#pragma once

#include "packing/base/progress.hpp"
#include "packing/spheres/sphere.hpp"

#include <optional>

namespace orbfill {

/// What a packing holds, measured in double precision. Lengths are in voxels.
struct Audit {
    static constexpr double tolerance = 0.001; ///< a pair counts as overlapping past this depth
    static constexpr double contactGap = 0.01; ///< a pair touches if it is nearer than this share of its smaller radius

    std::uint64_t overlappingPairs = 0;
    double worstOverlap =
        0; ///< the largest sum of two radii less the distance between their centres, or 0; see crossing.hpp
    std::uint64_t touchingPairs = 0;
    std::optional<double> contacts; ///< how many others a sphere touches, on average; not counted among pieces
    double leastRadius = 0;
    double greatestRadius = 0;
};

/// Checks every pair that could touch, on all cores. It shares nothing with the packer and needs no GL context.
Audit audit(const Packing& packing, const Progress& progress = ignoreProgress);

/// Audit::contacts, without the wait where there are none to count.
std::optional<double> contactsOf(const Packing& packing, const Progress& progress);

} // namespace orbfill
