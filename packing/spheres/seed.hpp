#pragma once

#include "packing/spheres/grid.hpp"

namespace orbfill {

/// The three outputs of the hash chain that place a seed along x, y and z.
glm::uvec3 seedHashes(std::uint32_t seed);

/// In voxel coordinates.
glm::dvec3 seedCentre(std::uint32_t seed, glm::ivec3 gridExtent);

/// The seed of dart `index` under a scene's seed: a bijection on 32 bits. The last dart, 2^32 - 1, has seed 0 and is
/// never thrown.
std::uint32_t seedOfDart(std::uint32_t index, std::uint32_t sceneSeed);
std::uint32_t dartOfSeed(std::uint32_t seed, std::uint32_t sceneSeed);

/// The members of the DartOrder of shaders/packer/dart_order.glsl.
glm::uvec3 dartOrderWords(std::uint32_t sceneSeed);

} // namespace orbfill
