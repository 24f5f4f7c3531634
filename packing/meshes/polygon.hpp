#pragma once

#include "packing/base/progress.hpp"

#include <glm/vec3.hpp>

#include <span>

namespace orbfill::mesh_files {

/// Takes a polygon as a fan of triangles around its first corner. If that reaches outside the polygon, replaces it by
/// as many triangles that lie within. The outline may touch itself, as around a hole that a slit joins to the rim. What
/// cannot be cut, as the outline crosses itself, stays a fan.
void mendFan(std::span<const glm::dvec3> points, std::span<glm::uvec3> fan, const Progress& progress);

} // namespace orbfill::mesh_files
