#include "packing/spheres/crossing.hpp"

#include <algorithm>

namespace orbfill {
namespace {

using Corners = std::array<glm::dvec3, 3>;

glm::dvec3 normalOf(const Corners& triangle) {
    const glm::dvec3 area = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    return area / std::max(glm::length(area), 1e-300);
}

bool liesOver(const Corners& triangle, glm::dvec3 normal, glm::dvec3 point) {
    for (int side = 0; side < 3; ++side)
        if (glm::dot(glm::cross(triangle[(side + 1) % 3] - triangle[side], point - triangle[side]), normal) < 0)
            return false;
    return normal != glm::dvec3(0);
}

double distanceTo(const Corners& triangle, glm::dvec3 point) {
    if (const glm::dvec3 normal = normalOf(triangle); liesOver(triangle, normal, point))
        return std::abs(glm::dot(point - triangle[0], normal));
    double nearest = 1e300;
    for (int side = 0; side < 3; ++side) {
        const glm::dvec3 edge = triangle[(side + 1) % 3] - triangle[side];
        const double along = glm::dot(point - triangle[side], edge) / std::max(glm::dot(edge, edge), 1e-300);
        nearest = std::min(nearest, glm::distance(point, triangle[side] + edge * std::clamp(along, 0.0, 1.0)));
    }
    return nearest;
}

/// How far one triangle reaches through the plane of another, and whether an edge of it goes through that triangle.
std::pair<double, bool> passageThrough(const Corners& face, const Corners& other) {
    const glm::dvec3 normal = normalOf(face);
    std::array<double, 3> heights{};
    std::ranges::transform(other, heights.begin(),
                           [&](glm::dvec3 corner) { return glm::dot(corner - face[0], normal); });
    bool pierces = false;
    for (int from = 0, to = 2; from < 3; to = from++)
        pierces =
            pierces ||
            (heights[from] * heights[to] < 0 &&
             liesOver(face, normal, glm::mix(other[from], other[to], heights[from] / (heights[from] - heights[to]))));
    return {std::min(-std::ranges::min(heights), std::ranges::max(heights)), pierces};
}

/// Works in the frame of a piece, in which the other body has a centre, a turn and a radius.
struct Meeting {
    const PieceMesh& mesh;
    const PieceMesh* other; ///< null for a sphere
    glm::dvec3 centre;
    glm::dmat3 turn; ///< with the radius in it
    double radius;
    double enough;
    double depth = 0;

    Corners cornersAt(const PieceMesh& of, std::uint32_t place) const {
        const auto [a, b, c] = of.cornersOf(of.order[place]);
        return {a, b, c};
    }

    void meetSphere(std::size_t node) {
        const glsl::TriangleBox& box = mesh.boxes[node];
        if (glm::distance(centre, glm::clamp(centre, glm::dvec3(box.low), glm::dvec3(box.high))) >= radius - depth)
            return;
        for (std::uint32_t held = 0; held < box.holds % 8; ++held)
            depth = std::max(depth, radius - distanceTo(cornersAt(mesh, box.holds / 8 + held), centre));
        for (std::uint32_t held = 0; held < 2 && box.holds % 8 == 0; ++held)
            meetSphere(box.holds / 8 + held);
    }

    void meetLeaves(std::uint32_t own, std::uint32_t others) {
        for (std::uint32_t second = 0; second < others % 8; ++second) {
            Corners placed = cornersAt(*other, others / 8 + second);
            for (glm::dvec3& corner : placed)
                corner = centre + turn * corner;
            for (std::uint32_t first = 0; first < own % 8; ++first) {
                const Corners face = cornersAt(mesh, own / 8 + first);
                const auto [reach, pierces] = passageThrough(face, placed);
                if (reach <= depth)
                    continue;
                if (const auto [back, isPierced] = passageThrough(placed, face); pierces || isPierced)
                    depth = std::max(depth, std::min(reach, back));
            }
        }
    }

    void meetPiece(std::size_t node, std::size_t otherNode) {
        const glsl::TriangleBox& own = mesh.boxes[node];
        const glsl::TriangleBox& others = other->boxes[otherNode];
        const glm::dvec3 half = 0.5F * (own.high - own.low);
        const glm::dvec3 otherHalf = 0.5F * (others.high - others.low);
        const glm::dvec3 apart =
            centre + turn * glm::dvec3(0.5F * (others.low + others.high)) - glm::dvec3(0.5F * (own.low + own.high));
        const glm::dmat3 spans(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2]));
        constexpr double rounding = 1e-6;
        if (depth >= enough || glm::any(glm::greaterThan(glm::abs(apart), half + spans * otherHalf + rounding)) ||
            glm::any(glm::greaterThan(glm::abs(apart * turn), half * spans + radius * (radius * otherHalf + rounding))))
            return;
        if (own.holds % 8 > 0 && others.holds % 8 > 0)
            return meetLeaves(own.holds, others.holds);
        const bool opensOwn =
            others.holds % 8 > 0 ||
            (own.holds % 8 == 0 && glm::dot(half, half) > radius * radius * glm::dot(otherHalf, otherHalf));
        for (std::uint32_t held = 0; held < 2; ++held)
            opensOwn ? meetPiece(own.holds / 8 + held, otherNode) : meetPiece(node, others.holds / 8 + held);
    }
};

} // namespace

double depthOfCrossing(const Packing& packing, std::size_t first, std::size_t second, double grown, double enough) {
    if (packing.pieceAt(first) == nullptr)
        std::swap(first, second);
    const Sphere& own = packing.spheres[first];
    const glm::dvec3 apart = packing.spheres[second].centre - own.centre;
    const glm::dvec3 lap = packing.grid.lapsIn(apart);
    const glm::dmat3 back = glm::transpose(packing.poses[first].matrix());
    const double unit = grown * own.radius;
    const double radius = packing.spheres[second].radius / own.radius;
    const Piece* other = packing.pieceAt(second);
    Meeting meeting{*packing.pieceAt(first)->mesh,
                    other != nullptr ? other->mesh.get() : nullptr,
                    back * (apart - lap) / unit,
                    radius * back * packing.poses[second].matrix(),
                    radius,
                    enough / unit};
    other != nullptr ? meeting.meetPiece(0, 0) : meeting.meetSphere(0);
    // One that lies deep within the other crosses none of its triangles.
    const Sphere core = packing.coreAt(first);
    const Sphere otherCore = packing.coreAt(second);
    return std::max(meeting.depth * unit,
                    core.radius + otherCore.radius - glm::distance(core.centre, otherCore.centre - lap));
}

} // namespace orbfill
