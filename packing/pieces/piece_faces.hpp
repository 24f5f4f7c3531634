#pragma once

#include "packing/spheres/piece.hpp"

#include <span>

namespace orbfill {

/// How a piece's triangles meet.
class PieceFaces {
public:
    explicit PieceFaces(const PieceMesh& mesh);

    /// Of a triangle's corner. It is smooth across edges that bend by under 45 degrees.
    glm::vec3 normalAt(std::uint32_t triangle, int corner) const;

    /// The angle by which the surface bends at the edge from a corner to the next; a half turn at a rim.
    float bendAt(std::uint32_t triangle, int corner) const;

    bool hasRim() const;
    double area() const { return area_; }

private:
    /// Past the first few at the hub of a fan, more would only cost time.
    std::span<const std::uint32_t> around(std::uint32_t point) const;

    const PieceMesh& mesh_;
    std::vector<glm::vec4> faces_; ///< each one's normal, then its area
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> around_;
    double area_ = 0;
};

} // namespace orbfill
