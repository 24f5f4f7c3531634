#include "packing/cache/seed_grid.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace orbfill {
namespace {

constexpr int tileEdge = 4;

// A voxel's centre lies half a voxel inside its cell; the rest allows for rounding.
constexpr float marginSaved = 0.48F;

int tilesAcross(int voxels) {
    return (voxels + tileEdge - 1) / tileEdge;
}

} // namespace

SeedGrid::SeedGrid(float reach) : reach_(reach), program_({.file = "cache/seed_grid.comp.glsl"}) {}

std::vector<VoxelBox> SeedGrid::bands(glm::ivec3 extent) {
    constexpr int bandVoxels = 1 << 22;
    const int rows = bandVoxels / extent.x / tileEdge * tileEdge;
    const int height = std::min(rows, extent.y);
    const int slices = std::max(rows / extent.y, 1);
    const int depth = slices < tileEdge ? slices : slices / tileEdge * tileEdge;
    std::vector<VoxelBox> bands;
    for (int z = 0; z < extent.z; z += depth)
        for (int y = 0; y < extent.y; y += height)
            bands.push_back({{0, y, z}, {extent.x, std::min(height, extent.y - y), std::min(depth, extent.z - z)}});
    return bands;
}

std::size_t SeedGrid::rowPitch(int width) {
    return static_cast<std::size_t>(tilesAcross(width)) * tileEdge;
}

/// Cells are as wide as tiles and start at the box's corner, so that each tile lies in one.
void SeedGrid::listSpheresAround(const SphereSet& spheres, const VoxelBox& box) {
    const std::pair state(spheres.generation(), spheres.count());
    const glm::ivec3 start = box.origin - listed_.origin;
    const bool inside = start.z >= 0 && glm::all(glm::lessThanEqual(start + box.size, listed_.size));
    if (state == listedSpheres_ && start.x == 0 && start.y == 0 && inside)
        return;

    constexpr std::int64_t listedVoxels = 1 << 24;
    const int boxes = static_cast<int>(std::max<std::int64_t>(1, listedVoxels / box.size.x / box.size.y / box.size.z));
    listedSpheres_ = {};
    listed_ = box;
    listed_.size.z = std::min(boxes * box.size.z, spheres.grid().extent.z - box.origin.z);
    cells_.reset({.count = (listed_.size + tileEdge - 1) / tileEdge,
                  .origin = box.origin,
                  .edge = tileEdge,
                  .margin = std::max(reach_ - marginSaved, 0.0F)});
    cells_.add(spheres, 0);
    listedSpheres_ = state;
}

const gpu::Buffer& SeedGrid::compute(const SphereSet& spheres, const VoxelBox& box, std::uint32_t count) {
    listSpheresAround(spheres, box);
    const std::uint64_t bytes = rowPitch(box.size.x) * box.size.y * box.size.z * sizeof(std::uint32_t);
    if (numbers_.size() < bytes)
        numbers_.resize("a band of the seed grid", bytes);
    spheres.bind(program_);
    cells_.bind(program_);
    program_.bind("Numbers", numbers_).set("reach", reach_).set("boxOrigin", box.origin).set("boxSize", box.size);
    program_.set("namedCount", count).run(glm::ivec3(box.size.z, tilesAcross(box.size.x), tilesAcross(box.size.y)));
    program_.checkLoops("the spheres that overlap in one place take more steps", "use fewer of them");
    return numbers_;
}

} // namespace orbfill
