#pragma once

#include "packing/base/progress.hpp"
#include "packing/cache/seed_grid.hpp"
#include "packing/cache/snapped_spheres.hpp"

namespace orbfill {

/// The whole seed grid in GPU memory, as a cache's pixels hold it, for shaders/render/voxel_walk.glsl.
class SeedVolume {
public:
    /// Makes it the cache of the first `shown` spheres, unless it is already. `spheres` must outlive the next bind().
    /// Throws an Error that gives the figures if the device cannot hold it.
    void update(const SphereSet& spheres, std::uint32_t shown, const Progress& progress);

    /// Binds the spheres too, as the pixels draw them.
    void bind(gpu::Program& program) const;

    /// RG32UI: each voxel's two pixels.
    const gpu::Texture& pixels() const { return pixels_; }

private:
    void allocate(const Grid& grid);

    const SphereSet* spheres_ = nullptr;
    std::pair<std::uint64_t, std::uint32_t> held_{}; ///< their generation, and how many of them
    SnappedSpheres snapped_;
    SeedGrid grid_;
    gpu::Program program_{{"render/seed_volume.comp.glsl"}};
    gpu::Texture pixels_;
    gpu::Texture numbers_;
};

} // namespace orbfill
