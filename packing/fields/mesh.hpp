#pragma once

#include "packing/fields/assets.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <vector>

namespace orbfill {

constexpr BoundingBox emptyBox{glm::vec3(1e30F), glm::vec3(-1e30F)};

inline void include(BoundingBox& box, glm::vec3 point) {
    box = {glm::min(box.low, point), glm::max(box.high, point)};
}

inline glm::vec3 centreOf(const BoundingBox& box) {
    return box.low / 2.F + box.high / 2.F;
}

inline float longestSide(const BoundingBox& box) {
    const glm::vec3 size = box.high - box.low;
    return std::max({size.x, size.y, size.z});
}

/// Triangles, anticlockwise from outside. The points are moved and scaled so that `centre` is at the origin and
/// the longest side of `bounds` is 1, which makes tiny and huge units alike.
struct Mesh {
    BoundingBox bounds;   ///< in the file's units, relative to `centre`
    glm::dvec3 centre{0}; ///< of the bounds, in the file's coordinates, which may be too far out for a float
    std::vector<glm::vec3> points;
    std::vector<glm::uvec3> triangles;
    BoundingBox rims = emptyBox; ///< holds the edges of all holes

    /// Twice the triangle's area, along its normal.
    glm::vec3 areaVector(glm::uvec3 triangle) const;
};

/// Joins points that coincide, drops triangles that have collapsed, and turns faces and whole parts outwards. A part
/// that is turned inwards and lies within another stays so, as a cavity. Returns false if it is flat or empty.
bool repairMesh(Mesh& mesh, const Progress& progress);

} // namespace orbfill
