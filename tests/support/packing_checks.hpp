#pragma once

#include "app/pipeline/evaluator.hpp"

namespace orbfill::test {

struct Packed {
    Packing packing;
    PackStatus status;
};

/// Packs to the end, with a packer that lives as long as the process so that its shaders are compiled once.
Packed packToEnd(const Rules& rules, std::uint32_t batchLimit = DartBudget::all);

/// As Mesa 22 does, after 65,535 turns. It is found by trying.
bool driverCutsLoops();

/// In world units.
struct Ball {
    glm::dvec3 centre;
    double radius;
};

/// From the hash as the cache format describes it, with no code of the product's.
glm::dvec3 oracleCentre(std::uint32_t seed, const Grid& grid);
std::vector<Ball> ballsOf(const Packing& packing);

/// The distance from a point to the nearest ball or wall of the block, less the gap for balls, by trying them all.
double bruteForceRoom(glm::dvec3 point, std::span<const Ball> balls, const Rules& rules);

/// How deep any sphere lies in another's gap or beyond the block, in voxels; negative if all are apart.
double worstIntrusion(const Packing& packing, const Rules& rules);

/// From one point to the nearest copy of another, in a block that may wrap.
glm::dvec3 offsetBetween(glm::dvec3 from, glm::dvec3 to, const Rules& rules);

/// Wang's hash, applied `times` times.
std::uint32_t oracleHash(std::uint32_t value, int times);

} // namespace orbfill::test
