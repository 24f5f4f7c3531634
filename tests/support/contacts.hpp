#pragma once

#include "tests/support/packing_checks.hpp"

namespace orbfill::test {

using Directions = std::vector<glm::dvec3>;

/// For each sphere, the directions in which others push it, by trying all pairs. Two push if less than `share` of the
/// smaller radius lies between them, beyond the scene's gap.
std::vector<Directions> pushesOn(std::span<const Ball> balls, const Rules& rules, double share = 0.01);

double meanCount(std::span<const Directions> pushes);

/// How much of a unit weight pushes in these directions cannot bear, without friction.
double unborneWeight(const Directions& pushes);

/// Steinhardt's bond order Q6 of the directions: 0.57 in a face-centred crystal, and about 1 / sqrt(count) for random
/// ones.
double bondOrder(const Directions& bonds);

} // namespace orbfill::test
