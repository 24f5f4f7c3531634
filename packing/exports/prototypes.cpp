#include "packing/exports/prototypes.hpp"

#include "packing/exports/icosphere.hpp"
#include "packing/pieces/piece_faces.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace orbfill {

Prototype::Prototype(int detail) : name("Sphere") {
    const Icosphere mesh(detail);
    normals = points = mesh.vertices;
    cornerNormals = triangles = mesh.triangles;
}

Prototype::Prototype(const PieceMesh& mesh, std::size_t number)
    : name(fmt::format("Piece{}_{}", number, mesh.name)), points(mesh.points), triangles(mesh.triangles),
      cornerNormals(triangles.size()) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter > 127 || std::isalnum(letter) == 0; }, '_');
    // No two points share a normal, so each normal can stand for a vertex.
    const PieceFaces faces(mesh);
    std::vector<std::vector<std::uint32_t>> atPoint(points.size());
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle)
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 normal = faces.normalAt(triangle, corner);
            std::vector<std::uint32_t>& known = atPoint[triangles[triangle][corner]];
            auto same = std::ranges::find_if(
                known, [&](std::uint32_t each) { return glm::dot(normals[each], normal) > 0.9999F; });
            if (same == known.end()) {
                same = known.insert(same, static_cast<std::uint32_t>(normals.size()));
                normals.push_back(normal);
            }
            cornerNormals[triangle][corner] = *same;
        }
}

Prototypes::Prototypes(const Packing& packing, int detail) : packing_(packing) {
    for (const Piece& piece : packing.pieces)
        all.emplace_back(*piece.mesh, all.size());
    if (packing.kindCount() > all.size())
        all.emplace_back(detail);
}

} // namespace orbfill
