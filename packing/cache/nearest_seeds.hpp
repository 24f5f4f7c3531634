#pragma once

#include "packing/base/progress.hpp"
#include "packing/gpu/program.hpp"
#include "packing/spheres/grid.hpp"

namespace orbfill {

/// Finds the seeds whose centres are nearest to given points. It sweeps only the seeds near some point's x, so one
/// point costs about a thousandth of the seed space. For hundreds of points in a small grid it sweeps a part of the
/// seeds, still over a hundred to a voxel, and gives the nearest of those.
class SeedFinder {
public:
    /// `points` are in voxel coordinates, inside the block. Gives 0 where no seed lies within `farthest`.
    std::vector<std::uint32_t> nearest(const Grid& grid, std::span<const glm::dvec3> points, double farthest,
                                       const Progress& progress = ignoreProgress);

private:
    gpu::Program program_;
};

} // namespace orbfill
