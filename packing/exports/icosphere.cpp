#include "packing/exports/icosphere.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <map>
#include <numbers>

namespace orbfill {
namespace {

/// The corners of three golden rectangles.
std::vector<glm::vec3> icosahedronVertices() {
    std::vector<glm::vec3> vertices;
    for (const float across : {-1.0F, 1.0F})
        for (const float along : {-std::numbers::phi_v<float>, std::numbers::phi_v<float>})
            for (const glm::vec3 corner : {glm::vec3(0, across, along), {across, along, 0}, {along, 0, across}})
                vertices.push_back(glm::normalize(corner));
    return vertices;
}

/// Every three vertices that neighbour each other.
std::vector<glm::uvec3> icosahedronFaces(const std::vector<glm::vec3>& vertices) {
    const auto neighbours = [&](unsigned a, unsigned b) { return glm::dot(vertices[a], vertices[b]) > 0; };
    std::vector<glm::uvec3> faces;
    for (unsigned a = 0; a < vertices.size(); ++a)
        for (unsigned b = a + 1; b < vertices.size(); ++b)
            for (unsigned c = a + 1; c < vertices.size(); ++c)
                if (b != c && neighbours(a, b) && neighbours(b, c) && neighbours(c, a) &&
                    glm::dot(vertices[a], glm::cross(vertices[b], vertices[c])) > 0)
                    faces.emplace_back(a, b, c);
    return faces;
}

void subdivide(Icosphere& mesh) {
    std::map<std::pair<unsigned, unsigned>, unsigned> middles;
    const auto middle = [&](unsigned a, unsigned b) {
        const auto [found, isNew] = middles.emplace(std::minmax(a, b), static_cast<unsigned>(mesh.vertices.size()));
        if (isNew)
            mesh.vertices.push_back(glm::normalize(mesh.vertices[a] + mesh.vertices[b]));
        return found->second;
    };
    std::vector<glm::uvec3> finer;
    for (const glm::uvec3 face : mesh.triangles) {
        const glm::uvec3 inner{middle(face.x, face.y), middle(face.y, face.z), middle(face.z, face.x)};
        finer.insert(finer.end(),
                     {{face.x, inner.x, inner.z}, {face.y, inner.y, inner.x}, {face.z, inner.z, inner.y}, inner});
    }
    mesh.triangles = std::move(finer);
}

} // namespace

Icosphere::Icosphere(int detail) : vertices(icosahedronVertices()), triangles(icosahedronFaces(vertices)) {
    for (int level = 0; level < detail; ++level)
        subdivide(*this);
    for (const glm::uvec3 face : triangles) {
        const glm::vec3 corner = vertices[face.x];
        normals.push_back(glm::normalize(glm::cross(vertices[face.y] - corner, vertices[face.z] - corner)));
    }
}

float Icosphere::innerRadius() const {
    float least = 1;
    for (std::size_t face = 0; face < triangles.size(); ++face)
        least = std::min(least, glm::dot(normals[face], vertices[triangles[face].x]));
    return least;
}

bool Icosphere::contains(glm::vec3 point) const {
    for (std::size_t face = 0; face < triangles.size(); ++face)
        if (glm::dot(normals[face], point - vertices[triangles[face].x]) >= 0)
            return false;
    return true;
}

} // namespace orbfill
