#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace orbfill::test {

using Triangle = std::array<glm::dvec3, 3>;
using Triangles = std::vector<Triangle>;

/// Facing outwards, two triangles a side, in the order -x, +x, -y, +y, -z, +z.
Triangles boxTriangles(glm::dvec3 low, glm::dvec3 high);

/// A ring around Y of 2 * steps * steps triangles, whose tube swells and shrinks by `ripple`.
Triangles ringTriangles(double major, double minor, int steps, double ripple = 0);

std::string asObj(const Triangles& triangles);

/// Reads only the points and faces.
Triangles readObj(const std::filesystem::path& path);

/// To the nearest triangle, by trying them all.
double distanceTo(const Triangles& triangles, glm::dvec3 point);

/// The exact generalised winding number.
double windingNumber(const Triangles& triangles, glm::dvec3 point);

} // namespace orbfill::test
