#pragma once

#include "packing/spheres/cell_lists.hpp"

namespace orbfill {

struct VoxelBox {
    glm::ivec3 origin{0};
    glm::ivec3 size{0};
};

/// Works out on the GPU which sphere each voxel names, one box at a time, in memory that does not grow with the grid.
///
/// Of the spheres that hold a voxel's centre or come within `reach` voxels of it, the voxel names the one whose surface
/// is nearest; of equals, the earliest. It does so by number: 1 + the sphere's index, or 0 for none.
class SeedGrid {
public:
    /// A cache must name a sphere that is within one voxel of any corner of a voxel: 1 + sqrt(3) / 2 from its centre.
    static constexpr float cacheReach = 2;

    explicit SeedGrid(float reach = cacheReach);

    /// Cuts a grid into boxes of whole rows and a few million voxels, in the order of a cache's rows.
    static std::vector<VoxelBox> bands(glm::ivec3 extent);

    /// The numbers that a row of a box takes up, with its padding.
    static std::size_t rowPitch(int width);

    /// The numbers for a box inside the grid, row after row with z slowest. Valid until the next call.
    /// Boxes that follow each other along z share some of the work. Only the first `count` spheres are named.
    const gpu::Buffer& compute(const SphereSet& spheres, const VoxelBox& box, std::uint32_t count = UINT32_MAX);

private:
    void listSpheresAround(const SphereSet& spheres, const VoxelBox& box);

    float reach_;
    CellLists cells_;
    VoxelBox listed_;                                         ///< what the cells cover
    std::pair<std::uint64_t, std::uint32_t> listedSpheres_{}; ///< their generation and count
    gpu::Program program_;
    gpu::Buffer numbers_;
};

} // namespace orbfill
