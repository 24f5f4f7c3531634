#include "tests/support/piece_checks.hpp"

#include "tests/support/packing_checks.hpp"

#include <algorithm>

namespace orbfill::test {
namespace {

double handedness(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c, glm::dvec3 d) {
    return glm::dot(glm::cross(b - a, c - a), d - a);
}

bool pierces(glm::dvec3 from, glm::dvec3 to, const Triangle& face) {
    const auto [a, b, c] = face;
    const glm::dvec3 sides(handedness(from, to, a, b), handedness(from, to, b, c), handedness(from, to, c, a));
    return handedness(a, b, c, from) * handedness(a, b, c, to) < 0 &&
           (glm::all(glm::greaterThanEqual(sides, glm::dvec3(0))) ||
            glm::all(glm::lessThanEqual(sides, glm::dvec3(0))));
}

/// Where they come nearest between their ends. At an end, a corner's distance covers it.
double distanceOfEdges(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c, glm::dvec3 d) {
    const glm::dvec3 normal = glm::cross(b - a, d - c);
    const double squared = glm::dot(normal, normal);
    const double first = glm::dot(glm::cross(c - a, d - c), normal);
    const double second = glm::dot(glm::cross(c - a, b - a), normal);
    const bool isBetween = std::min(first, second) > 0 && std::max(first, second) < squared;
    return isBetween ? std::abs(glm::dot(c - a, normal)) / std::sqrt(squared) : 1e300;
}

double distanceOfTriangles(const Triangle& first, const Triangle& second) {
    double nearest = 1e300;
    for (int side = 0; side < 3; ++side) {
        const int next = (side + 1) % 3;
        if (pierces(first[side], first[next], second) || pierces(second[side], second[next], first))
            return 0;
        nearest = std::min({nearest, distanceTo({first}, second[side]), distanceTo({second}, first[side])});
        for (int other = 0; other < 3; ++other)
            nearest =
                std::min(nearest, distanceOfEdges(first[side], first[next], second[other], second[(other + 1) % 3]));
    }
    return nearest;
}

struct Bounds {
    explicit Bounds(std::span<const Triangle> triangles) {
        for (const Triangle& triangle : triangles)
            for (const glm::dvec3 corner : triangle) {
                low = glm::min(low, corner);
                high = glm::max(high, corner);
            }
    }
    glm::dvec3 low{1e300};
    glm::dvec3 high{-1e300};
};

/// Halves the larger set, and keeps of the other only what lies near each half.
double approachWithin(std::span<Triangle> first, std::span<Triangle> second, double reach) {
    if (first.size() < second.size())
        std::swap(first, second);
    const Bounds box(first);
    const auto far = std::partition(second.begin(), second.end(), [&](const Triangle& triangle) {
        const Bounds own({&triangle, 1});
        return glm::length(glm::max(glm::max(own.low - box.high, box.low - own.high), 0.0)) < reach;
    });
    second = second.first(far - second.begin());
    if (second.empty() || first.size() == 1)
        return second.empty() ? reach : std::min(reach, distanceOfTriangles(first[0], second[0]));
    const glm::dvec3 size = box.high - box.low;
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    std::ranges::nth_element(first, first.begin() + std::ssize(first) / 2, {},
                             [axis](const Triangle& triangle) { return triangle[0][axis]; });
    reach = approachWithin(first.first(first.size() / 2), second, reach);
    return approachWithin(first.subspan(first.size() / 2), second, reach);
}

Triangles movedBy(Triangles triangles, glm::dvec3 offset) {
    for (Triangle& triangle : triangles)
        for (glm::dvec3& corner : triangle)
            corner += offset;
    return triangles;
}

double approachOfBodies(const Ball& ball, const Triangles& mesh, const Ball& other, const Triangles& otherMesh,
                        double reach) {
    if (mesh.empty() && otherMesh.empty())
        return glm::distance(ball.centre, other.centre) - ball.radius - other.radius;
    if (mesh.empty())
        return approachOfBodies(other, otherMesh, ball, mesh, reach);
    const bool isSmaller = other.radius < ball.radius;
    if (otherMesh.empty())
        return isSmaller && windingNumber(mesh, other.centre) > 0.5 ? -1
                                                                    : distanceTo(mesh, other.centre) - other.radius;
    if (other.radius != ball.radius &&
        windingNumber(isSmaller ? mesh : otherMesh, (isSmaller ? otherMesh : mesh)[0][0]) > 0.5)
        return -1;
    return approachOf(mesh, otherMesh, reach);
}

} // namespace

glm::dvec3 turnedBy(glm::dvec4 turn, glm::dvec3 point) {
    const glm::dvec3 axis(turn);
    return point + 2.0 * glm::cross(axis, glm::cross(axis, point) + turn.w * point);
}

Triangles trianglesAt(const Packing& packing, std::size_t index) {
    const Piece* piece = packing.pieceAt(index);
    const auto [centre, radius] = toWorld(packing.spheres[index], packing.grid);
    Triangles triangles(piece != nullptr ? piece->mesh->triangles.size() : 0);
    for (std::size_t face = 0; face < triangles.size(); ++face)
        for (int corner = 0; corner < 3; ++corner)
            triangles[face][corner] =
                glm::dvec3(centre) +
                double{radius} * turnedBy(packing.poses[index].turn, piece->mesh->cornersOf(face)[corner]);
    return triangles;
}

double approachOf(const Triangles& first, const Triangles& second, double reach) {
    std::array copies{first, second};
    return approachWithin(copies[0], copies[1], reach);
}

std::vector<double> approachesIn(const Packing& packing, const Rules& rules, double reach) {
    const std::vector<Ball> balls = ballsOf(packing);
    std::vector<Triangles> meshes;
    std::vector<double> nearest(balls.size(), reach);
    const glm::dvec3 half =
        glm::mix(glm::dvec3(rules.size) / 2.0, glm::dvec3(1e300),
                 glm::bvec3(rules.wrap.x, rules.wrap.y, rules.wrap.z || rules.place == Place::Flat));
    for (std::size_t index = 0; index < balls.size(); ++index) {
        const Ball& ball = balls[index];
        const Triangles& mesh = meshes.emplace_back(trianglesAt(packing, index));
        const glm::dvec3 rooms = half - (mesh.empty() ? glm::abs(ball.centre) + ball.radius
                                                      : glm::max(-Bounds(mesh).low, Bounds(mesh).high));
        nearest[index] = std::min(reach, std::min({rooms.x, rooms.y, rooms.z}) + rules.gap);
        for (std::size_t other = 0; other < index; ++other) {
            const Ball near{ball.centre + offsetBetween(ball.centre, balls[other].centre, rules), balls[other].radius};
            if (glm::distance(ball.centre, near.centre) > ball.radius + near.radius + reach)
                continue;
            const double approach =
                approachOfBodies(ball, mesh, near, movedBy(meshes[other], near.centre - balls[other].centre), reach);
            for (const std::size_t each : {index, other})
                nearest[each] = std::min(nearest[each], approach);
        }
    }
    return nearest;
}

double volumeOf(const Triangles& triangles) {
    double sum = 0;
    for (const auto& [a, b, c] : triangles)
        sum += handedness(triangles[0][0], a, b, c) / 6;
    return sum;
}

} // namespace orbfill::test
