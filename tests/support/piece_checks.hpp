#pragma once

#include "packing/scene/scene.hpp"
#include "packing/spheres/sphere.hpp"
#include "tests/support/meshes.hpp"

namespace orbfill::test {

/// By a unit quaternion with w last.
glm::dvec3 turnedBy(glm::dvec4 turn, glm::dvec3 point);

/// In world units; none for a plain sphere.
Triangles trianglesAt(const Packing& packing, std::size_t index);

/// The least distance between two meshes, or `reach` if that is less. It is 0 if any triangles cross.
double approachOf(const Triangles& first, const Triangles& second, double reach);

/// For each piece or sphere, how near it comes to any other or to a wall of the block, up to `reach`. It is 0 or less
/// if it crosses one, or lies inside one. Walls count as `rules.gap` farther than they are.
std::vector<double> approachesIn(const Packing& packing, const Rules& rules, double reach);

/// Of closed triangles.
double volumeOf(const Triangles& triangles);

} // namespace orbfill::test
