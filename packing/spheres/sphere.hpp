#pragma once

#include "packing/spheres/grid.hpp"

#include <vector>

namespace orbfill {

struct Sphere {
    std::uint32_t seed = 0; ///< never 0 in a packing
    float radius = 0;       ///< in voxels
    bool operator==(const Sphere&) const = default;
};

/// Spheres in host memory: pins first, then in the order of their darts.
struct Packing {
    Grid grid;
    std::vector<Sphere> spheres;
    bool operator==(const Packing&) const = default;
};

} // namespace orbfill
