#pragma once

#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// How deep two bodies of a packing cut each other, one at least being a piece; 0 if they do not. It goes by the
/// triangles, in double precision and in voxels. For two that cross, it is how far the deepest triangle would have to
/// move along a normal. All radii are first multiplied by `grown`, and the search ends at a depth of `enough`.
double depthOfCrossing(const Packing& packing, std::size_t first, std::size_t second, double grown = 1,
                       double enough = 1e30);

} // namespace orbfill
