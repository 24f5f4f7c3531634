#pragma once

#include "packing/base/progress.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/gpu/program.hpp"
#include "packing/spheres/grid.hpp"

namespace orbfill {

/// A seed for every voxel of the block, which is the grid less its border: the greatest seed whose centre lies in the
/// voxel, or 0 if none does. The order is [x][y][z].
class SeedTable {
public:
    /// Makes the layers across x from `firstLayer` on. All of them take one sweep of the seed space. The buffer is
    /// valid until the next call.
    const gpu::Buffer& build(const Grid& grid, int firstLayer, int layers);

private:
    std::vector<std::uint32_t> unfinishedLayers(glm::uvec3 block, std::uint32_t layers);

    gpu::Program sweeper_;
    gpu::Program checker_;
    gpu::Buffer seeds_;
};

/// The whole table as a NumPy array of uint32, made and written a few layers at a time.
void writeSeedTable(const Destination& target, const Grid& grid, const Progress& progress = ignoreProgress);

} // namespace orbfill
