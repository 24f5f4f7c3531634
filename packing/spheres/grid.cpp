#include "packing/spheres/grid.hpp"

#include "packing/base/error.hpp"
#include "packing/scene/scene.hpp"

#include <cmath>

namespace orbfill {

std::uint64_t Grid::voxelCount() const {
    return static_cast<std::uint64_t>(extent.x) * extent.y * extent.z;
}

Grid gridOf(const Rules& rules) {
    // Decimal inputs such as 0.15 / 1.5 are not exact in binary; that must not add a voxel or refuse a scene.
    constexpr double rounding = 3e-7;
    const float largestVoxel = rules.radius.min / Grid::leastRadius;
    Grid grid{.voxel = rules.voxel.value_or(largestVoxel)};
    if (grid.voxel > largestVoxel * (1 + rounding))
        throw Error("voxel: {} is too large; a sphere needs {} voxels of radius, so radius.min {} allows at most {}",
                    grid.voxel, Grid::leastRadius, rules.radius.min, largestVoxel);
    for (int axis = 0; axis < 3; ++axis) {
        const double extent = std::ceil(double{rules.size[axis]} / grid.voxel * (1 - rounding)) + 2 * Grid::border;
        if (!(extent <= Grid::maxExtent))
            throw Error("size: the grid would be {:.0f} voxels along {}, past the limit of {}; shrink size or raise {}",
                        extent, "xyz"[axis], Grid::maxExtent, rules.voxel ? "voxel" : "radius.min");
        grid.extent[axis] = static_cast<int>(extent);
    }
    return grid;
}

} // namespace orbfill
