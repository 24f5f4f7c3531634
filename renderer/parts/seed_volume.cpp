#include "renderer/parts/seed_volume.hpp"

#include "packing/cache/cache_voxel.hpp"

#include <algorithm>

namespace orbfill {

void SeedVolume::allocate(const Grid& grid) {
    constexpr std::string_view purpose = "its texture";
    constexpr std::uint64_t voxelBytes = sizeof(CacheVoxel) + sizeof(std::uint32_t);
    const std::uint64_t bytes = grid.voxelCount() * voxelBytes;
    pixels_ = {};
    numbers_ = {};
    try {
        { const gpu::MemoryShare trial("it", bytes); } // of both textures, before either is made
        gpu::Texture pixels(purpose, gpu::Format::Rg32ui, grid.extent);
        numbers_ = gpu::Texture(purpose, gpu::Format::R32ui, grid.extent);
        pixels_ = std::move(pixels);
    } catch (const gpu::ContextLost&) {
        throw;
    } catch (const Error& cause) {
        throw Error("The seed grid is too large to show, at {} x {} x {} voxels and {} MiB: {}. Raise radius.min or "
                    "voxel, shrink size, or choose another view.",
                    grid.extent.x, grid.extent.y, grid.extent.z, (bytes >> 20) + 1, cause.what());
    }
}

void SeedVolume::update(const SphereSet& exact, std::uint32_t shown, const Progress& progress) {
    if (pixels_.size() != exact.grid().extent) {
        held_ = {};
        allocate(exact.grid());
    }
    const SphereSet& spheres = *(spheres_ = &snapped_.of(exact, progress));
    const std::pair wanted(spheres.generation(), std::min(shown, spheres.count()));
    if (held_ == wanted)
        return;
    held_ = {};
    const glm::ivec3 extent = spheres.grid().extent;
    bind(program_);
    const std::vector<VoxelBox> bands = SeedGrid::bands(extent);
    for (double done = 0; const VoxelBox& band : bands) {
        progress(done++ / static_cast<double>(bands.size()));
        program_.bind("bandNumbers", grid_.compute(spheres, band, shown), gpu::Format::R32ui)
            .set("bandOrigin", band.origin)
            .set("bandSize", band.size)
            .set("rowPitch", static_cast<int>(SeedGrid::rowPitch(extent.x)))
            .run(band.size);
    }
    gpu::finish(); // or the first rays would be timed with it
    held_ = wanted;
}

void SeedVolume::bind(gpu::Program& program) const {
    spheres_->bind(program);
    program.bind("cachePixels", pixels_).bind("sphereNumbers", numbers_);
}

} // namespace orbfill
