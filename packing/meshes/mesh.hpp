#pragma once

#include "packing/base/box.hpp"
#include "packing/base/progress.hpp"

#include <vector>

namespace orbfill {

/// Triangles, anticlockwise from outside. The points are moved and scaled so that `centre` is at the origin and
/// the longest side of `bounds` is 1, which makes tiny and huge units alike.
struct Mesh {
    Box bounds;           ///< in the file's units, relative to `centre`
    glm::dvec3 centre{0}; ///< of the bounds, in the file's coordinates, which may be too far out for a float
    std::vector<glm::vec3> points;
    std::vector<glm::uvec3> triangles;
    Box rims = emptyBox;       ///< holds the edges of all holes
    std::vector<bool> isOnRim; ///< for each point
    bool isFlat = false;       ///< it can hold no volume

    /// Twice the triangle's area, along its normal.
    glm::vec3 areaVector(glm::uvec3 triangle) const;
};

/// Joins points that coincide, drops triangles that have collapsed, and turns faces and whole parts outwards. A part
/// that is turned inwards and lies within another stays so, as a cavity.
void repairMesh(Mesh& mesh, const Progress& progress);

} // namespace orbfill
