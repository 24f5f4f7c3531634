#pragma once

#include "packing/cache/nearest_seeds.hpp"
#include "packing/spheres/sphere_set.hpp"

#include <optional>

namespace orbfill {

/// A packing as a cache's pixels draw it. They can only place a sphere at its seed's centre, so any other takes the
/// nearest seed, and is trimmed by as much as it moved. It then lies within the true sphere, and so overlaps nothing.
/// A piece is drawn as the largest sphere inside it.
class SnappedSpheres {
public:
    /// Of a sphere that would be trimmed to nothing. No voxel names it.
    static constexpr float absentRadius = -64;

    /// The spheres keep their indices. Gives the set itself if none has to move, and follows a growing one cheaply.
    const SphereSet& of(const SphereSet& spheres, const Progress& progress);

private:
    std::optional<Packing> snap(const Grid& grid, std::span<const Sphere> given, double leastRadius,
                                const Progress& progress);

    SeedFinder finder_;
    std::uint64_t generation_ = 0;
    std::optional<SphereSet> snapped_;
};

} // namespace orbfill
