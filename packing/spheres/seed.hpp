#pragma once

#include "packing/spheres/sphere.hpp"
#include "shaders/darts/dart_order.hpp"

namespace orbfill {

/// In voxel coordinates.
inline glm::dvec3 seedCentre(std::uint32_t seed, glm::ivec3 gridExtent) {
    return double{Grid::border} +
           glm::dvec3(glsl::centreHashes(seed)) * 0x1p-32 * glm::dvec3(gridExtent - 2 * Grid::border);
}

/// A sphere where its dart lands.
inline Sphere sphereAtSeed(std::uint32_t seed, float radius, const Grid& grid) {
    return {seedCentre(seed, grid.extent), radius, seed};
}

/// The seed of dart `index` under a scene's seed: a bijection on 32 bits. The last dart, 2^32 - 1, has seed 0 and is
/// never thrown.
inline std::uint32_t seedOfDart(std::uint32_t index, std::uint32_t sceneSeed) {
    return glsl::wangUnhash(firstHashOfDart(glsl::dartOrder(sceneSeed), index));
}

inline std::uint32_t dartOfSeed(std::uint32_t seed, std::uint32_t sceneSeed) {
    return dartOfFirstHash(glsl::dartOrder(sceneSeed), glsl::wangHash(seed));
}

} // namespace orbfill
