#pragma once

#include <glm/vec3.hpp>

#include <vector>

namespace orbfill {

/// A closed mesh with its vertices on the unit sphere, so that spheres which do not overlap make meshes which do not.
struct Icosphere {
    /// Splits each face of an icosahedron in four, `detail` times over.
    explicit Icosphere(int detail);

    /// How near the faces come to the centre.
    float innerRadius() const;
    bool contains(glm::vec3 point) const;

    std::vector<glm::vec3> vertices;
    std::vector<glm::uvec3> triangles; ///< anticlockwise from outside
    std::vector<glm::vec3> normals;    ///< of the triangles
};

} // namespace orbfill
