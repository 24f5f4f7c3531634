#pragma once

#include "shaders/pieces/records.hpp"

#include <glm/gtc/quaternion.hpp>

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace orbfill {

struct PreparedPiece;

/// An object that is packed in place of a sphere. The middle of its bounding box is at the origin, and its farthest
/// vertex at a distance of 1.
class PieceMesh {
public:
    static constexpr std::size_t maxTriangles = 2'000'000; ///< of all of a scene's pieces together

    PieceMesh(std::string label, std::vector<glm::vec3> vertices, std::vector<glm::uvec3> faces);

    std::array<glm::vec3, 3> cornersOf(std::size_t triangle) const {
        return {points[triangles[triangle].x], points[triangles[triangle].y], points[triangles[triangle].z]};
    }
    /// How far it reaches along a direction, or `least` if that is farther.
    float reachAlong(glm::vec3 direction, float least = 0) const;

    std::string name;
    std::vector<glm::vec3> points;
    std::vector<glm::uvec3> triangles; ///< anticlockwise from outside

    std::vector<glsl::TriangleBox> boxes; ///< the first holds all
    std::vector<std::uint32_t> order;     ///< the triangles, as the boxes number them

    float volume = 0;
    glm::vec4 core{0};                             ///< the largest ball inside it
    std::shared_ptr<const PreparedPiece> prepared; ///< by packing/pieces; none if it comes from a cache
};

/// One kind of piece, of one layer.
struct Piece {
    std::shared_ptr<const PieceMesh> mesh;
    std::uint32_t entry = 0; ///< in its layer's list
    float measure = 0;       ///< at a radius of 1: its volume, or the area that it covers of a surface or a plane

    bool operator==(const Piece& other) const;
};

/// What stands at a sphere, and how it is turned.
struct Pose {
    glm::vec4 turn{0, 0, 0, 1}; ///< a unit quaternion, with w last
    std::uint32_t piece = glsl::noPiece;

    bool isPiece() const { return piece != glsl::noPiece; }
    glm::dmat3 matrix() const { return glm::mat3_cast(glm::normalize(glm::dquat(turn.w, turn.x, turn.y, turn.z))); }
    bool operator==(const Pose&) const = default;
};

} // namespace orbfill
