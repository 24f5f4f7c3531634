#include "packing/pieces/piece_faces.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace orbfill {

PieceFaces::PieceFaces(const PieceMesh& mesh)
    : mesh_(mesh), starts_(mesh.points.size() + 1), around_(3 * mesh.triangles.size()) {
    faces_.reserve(mesh.triangles.size());
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const auto [a, b, c] = mesh.cornersOf(triangle);
        const glm::dvec3 area = glm::cross(glm::dvec3(b - a), glm::dvec3(c - a)) / 2.0;
        faces_.emplace_back(glm::length(area) > 0 ? glm::normalize(area) : glm::dvec3(0, 1, 0), glm::length(area));
        area_ += glm::length(area);
        for (int corner = 0; corner < 3; ++corner)
            ++starts_[mesh.triangles[triangle][corner]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        for (int corner = 0; corner < 3; ++corner)
            around_[--starts_[mesh.triangles[triangle][corner]]] = triangle;
}

std::span<const std::uint32_t> PieceFaces::around(std::uint32_t point) const {
    return std::span(around_).subspan(starts_[point], std::min(starts_[point + 1] - starts_[point], 128U));
}

/// Large faces weigh most, so that a flat side stays flat beside its bevel.
glm::vec3 PieceFaces::normalAt(std::uint32_t triangle, int corner) const {
    const glm::vec3 own = faces_[triangle];
    glm::vec3 sum = 1e-15F * own;
    for (const std::uint32_t other : around(mesh_.triangles[triangle][corner]))
        if (glm::dot(own, glm::vec3(faces_[other])) > 0.71F)
            sum += glm::vec3(faces_[other]) * faces_[other].w;
    return glm::normalize(sum);
}

float PieceFaces::bendAt(std::uint32_t triangle, int corner) const {
    std::uint32_t from = mesh_.triangles[triangle][corner];
    std::uint32_t to = mesh_.triangles[triangle][(corner + 1) % 3];
    if (around(to).size() < around(from).size())
        std::swap(from, to);
    for (const std::uint32_t other : around(from))
        if (other != triangle && glm::any(glm::equal(mesh_.triangles[other], glm::uvec3(to))))
            return std::acos(std::clamp(glm::dot(glm::vec3(faces_[triangle]), glm::vec3(faces_[other])), -1.F, 1.F));
    return std::numbers::pi_v<float>;
}

bool PieceFaces::hasRim() const {
    for (std::uint32_t side = 0; side < 3 * mesh_.triangles.size(); ++side)
        if (bendAt(side / 3, static_cast<int>(side % 3)) == std::numbers::pi_v<float>)
            return true;
    return false;
}

} // namespace orbfill
