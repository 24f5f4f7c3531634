#include "packing/cache/snapped_spheres.hpp"

#include "packing/spheres/seed.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace orbfill {

namespace {

/// Seeds lie only in the block, so a core that lies across a seam is drawn where it comes back in.
Packing coresOf(const Packing& packing) {
    Packing cores{packing.grid, {}};
    for (std::size_t index = 0; index < packing.spheres.size(); ++index) {
        glm::dvec3& centre = cores.spheres.emplace_back(packing.coreAt(index)).centre;
        centre -= packing.grid.lapsIn(centre - 0.5 * glm::dvec3(packing.grid.extent));
    }
    return cores;
}

} // namespace

const SphereSet& SnappedSpheres::of(const SphereSet& spheres, const Progress& progress) {
    const bool addedOffSeeds = !spheres.restAreAtSeeds() && (!snapped_ || snapped_->count() != spheres.count());
    if (std::exchange(generation_, 0) != spheres.generation() || addedOffSeeds) {
        snapped_.reset();
        const std::span<const Sphere> placed = spheres.restAreAtSeeds() ? spheres.given() : spheres.download().spheres;
        const Packing cores = spheres.hasPieces() ? coresOf(spheres.download()) : Packing();
        if (std::optional<Packing> packing = spheres.hasPieces()
                                                 ? snap(cores.grid, cores.spheres, 0.01, progress).value_or(cores)
                                                 : snap(spheres.grid(), placed, 0.5, progress))
            snapped_.emplace(std::move(*packing));
    }
    generation_ = spheres.generation();
    if (snapped_)
        snapped_->copyUpTo(spheres, spheres.count());
    return snapped_ ? *snapped_ : spheres;
}

std::optional<Packing> SnappedSpheres::snap(const Grid& grid, std::span<const Sphere> given, double leastRadius,
                                            const Progress& progress) {
    const auto distanceToSeed = [&](const Sphere& sphere, std::uint32_t seed) {
        return glm::distance(sphere.centre, seedCentre(seed, grid.extent));
    };
    if (std::ranges::all_of(given, [&](const Sphere& sphere) { return distanceToSeed(sphere, sphere.seed) == 0; }))
        return std::nullopt;

    // A top-up in the same block leaves its spheres at their seeds, but for rounding.
    const auto needsSeed = [&](const Sphere& sphere) { return distanceToSeed(sphere, sphere.seed) > 0.01; };
    std::vector<glm::dvec3> points;
    for (const Sphere& sphere : given)
        if (needsSeed(sphere))
            points.push_back(sphere.centre);
    constexpr double farthest = 6; // the largest cache has a seed to every 16 voxels
    const std::vector<std::uint32_t> found = finder_.nearest(grid, points, farthest, progress);

    Packing snapped{grid, {given.begin(), given.end()}};
    for (auto next = found.begin(); Sphere & sphere : snapped.spheres) {
        const std::uint32_t seed = needsSeed(sphere) ? *next++ : sphere.seed;
        const double move = distanceToSeed(sphere, seed);
        const bool isLeft = seed != 0 && (move == 0 || sphere.radius - move >= leastRadius);
        sphere = isLeft ? sphereAtSeed(seed, static_cast<float>(sphere.radius - move), grid)
                        : Sphere{sphere.centre, absentRadius};
    }
    return snapped;
}

} // namespace orbfill
