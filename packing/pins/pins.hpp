#pragma once

#include "packing/base/progress.hpp"
#include "packing/fields/tree_program.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// Turns a scene's pins into spheres. A pin moves to the nearest seed's centre, by under a voxel, and shrinks only
/// where that move would take it out of the block or the container, or too near another pin. So one that touched
/// something may end up below Grid::leastRadius, though never below 0.87 voxels.
///
/// It remembers the seeds it has found, so a repack searches only for pins that have moved.
class PinPlacer {
public:
    PinPlacer();
    ~PinPlacer();

    /// The spheres of `pinned`, then those of `pinnedFrom`. Throws an Error that names pins that overlap, are too small
    /// for the grid, or leave the block or the container.
    const std::vector<Sphere>& place(const Rules& rules, Assets& assets, const Progress& progress = ignoreProgress);

private:
    class Work;
    std::unique_ptr<Work> work_; ///< none until there are pins
    std::vector<Sphere> placed_;
};

} // namespace orbfill
