#pragma once

#include "packing/pieces/piece_tables.hpp"
#include "renderer/parts/empty_map.hpp"
#include "renderer/parts/lights.hpp"
#include "renderer/parts/paints.hpp"
#include "renderer/parts/seed_volume.hpp"
#include "renderer/parts/vessel_field.hpp"
#include "renderer/stage.hpp"

#include <exception>

namespace orbfill {

struct Stage::Parts {
    explicit Parts(Assets& sharedAssets) : assets(sharedAssets) {}

    /// The program of a shader file, compiled on first use.
    gpu::Program& program(const gpu::ShaderSource& source);

    /// The program of a file that includes a walk (see render/walk.glsl), ready to trace the first `shown` spheres.
    /// Rays meet its copies along the `tiled` axes. After it has run, call checkRays().
    gpu::Program& tracer(gpu::ShaderSource source, std::uint32_t shown, Walk walk = Walk::Cells, glm::bvec3 tiled = {});

    /// The same for render/paths.glsl.
    gpu::Program& pathFollower(const std::string& file, std::uint32_t shown, const View& view, Walk walk = Walk::Cells);

    /// Of the spheres or the vessel.
    bool hasGlass() const;

    /// Brings `seedVolume` up to date.
    const SeedVolume& voxels(std::uint32_t shown);

    /// Sets the uniforms of render/camera.glsl.
    void useView(gpu::Program& target, const View& view) const;

    Assets& assets;
    Scene scene;
    const SphereSet* spheres = nullptr;
    std::uint64_t generation = 0;
    std::uint32_t count = 0;
    std::uint64_t revision = 0;
    std::exception_ptr failure; ///< of the last update, thrown again while the scene and the packing are the same

    SphereCells cells{0};
    PieceTables pieces;
    EmptyMap emptyMap;
    std::optional<std::uint32_t> mappedSpheres; ///< how many the empty map was built for
    std::optional<SeedVolume> seedVolume;       ///< the viewport drops it when it shows something else
    SphereBounds bounds;
    Paints paints;
    Lights lights;
    VesselField vessel;
    std::map<std::pair<std::string, gpu::ShaderSource::Texts>, gpu::Program> programs; ///< by file, walk and tiling
};

/// Throws an Error if the driver has cut a tracer's loops short.
void checkRays(gpu::Program& tracer);

} // namespace orbfill
