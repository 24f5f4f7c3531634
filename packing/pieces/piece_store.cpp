#include "packing/pieces/piece_store.hpp"

#include "packing/base/thousands.hpp"
#include "packing/gpu/context.hpp"
#include "packing/meshes/mesh_file.hpp"
#include "packing/pieces/form_meshes.hpp"

#include <array>
#include <set>

namespace orbfill {
namespace {

std::size_t trianglesIn(std::span<const Piece> pieces) {
    std::set<const PieceMesh*> counted;
    std::size_t triangles = 0;
    for (const Piece& piece : pieces)
        triangles += counted.insert(piece.mesh.get()).second ? piece.mesh->triangles.size() : 0;
    return triangles;
}

void checkTriangles(const PieceRule& rule, std::size_t triangles) {
    if (triangles > PieceMesh::maxTriangles)
        throw Error("with the mesh {} the pieces have {} triangles, past the limit of {}; decimate it",
                    rule.path.string(), withThousands(triangles), withThousands(PieceMesh::maxTriangles));
}

/// The sum over the triangles is exact, unless there are holes or parts pass through each other.
float volumeOf(const PieceMesh& mesh, const PieceField& field, bool hasHoles) {
    double sum = 0;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const auto [a, b, c] = mesh.cornersOf(triangle);
        sum += glm::dot(glm::dvec3(a), glm::cross(glm::dvec3(b), glm::dvec3(c))) / 6;
    }
    const bool isResolved = field.core.w > 2 * field.spacing;
    return hasHoles || sum <= 0 || (isResolved && sum > 1.01 * field.volume) ? field.volume : static_cast<float>(sum);
}

/// Seen from above a skin or a plane.
float shadowOf(const PieceField& field, const LayerRules& layer, UpAxis up) {
    const OrientationRule& orientation = layer.orientation;
    const bool facesUs = orientation.align == Alignment::Normal ||
                         (layer.place == Place::Flat && orientation.align == Alignment::Direction &&
                          std::abs(glm::normalize(orientation.direction).z) > 0.7F);
    const float all = field.shadows.x + field.shadows.y + field.shadows.z;
    const float alongUp = field.shadows[static_cast<int>(up) % 3];
    return facesUs                                                                ? alongUp
           : layer.place == Place::Flat && orientation.align != Alignment::Random ? (all - alongUp) / 2
                                                                                  : all / 3;
}

} // namespace

PieceMesh PieceStore::load(const PieceRule& rule, std::size_t trianglesBefore, const Progress& progress) {
    constexpr std::array formNames{"", "sphere", "cube", "octahedron", "capsule", "torus"};
    const bool isFile = rule.form == PieceForm::Mesh;
    if (isFile && rule.path.empty())
        throw Error("no file is given; choose a mesh, or a built-in form");
    Mesh mesh = isFile ? readMesh(rule.path, partOf(progress, 0, 0.3)) : meshOfForm(rule.form);
    checkTriangles(rule, trianglesBefore + mesh.triangles.size());
    const auto flat = [&] {
        return Error("the mesh {} has no volume: it is flat. Give it some thickness", rule.path.string());
    };
    if (mesh.isFlat)
        throw flat();

    const float radius =
        glm::length(std::ranges::max(mesh.points, {}, [](glm::vec3 point) { return glm::dot(point, point); }));
    for (glm::vec3& point : mesh.points)
        point /= radius;
    PieceMesh piece(isFile ? rule.path.stem().string() : formNames[static_cast<int>(rule.form)], std::move(mesh.points),
                    std::move(mesh.triangles));
    piece.prepared = std::make_shared<const PreparedPiece>(PreparedPiece::of(piece, baker_, partOf(progress, 0.4, 1)));
    piece.volume = volumeOf(piece, piece.prepared->field, piece.prepared->hasRim);
    piece.core = piece.prepared->field.core;
    if (piece.volume < 1e-5F)
        throw flat();
    return piece;
}

std::vector<Piece> PieceStore::piecesWith(const LayerRules& layer, std::vector<Piece> before,
                                          const Progress& progress) {
    for (std::uint32_t entry = 0; entry < layer.pieces.size(); ++entry)
        try {
            const PieceRule& rule = layer.pieces[entry];
            const auto mesh =
                meshes_.get({rule.form, rule.form == PieceForm::Mesh ? FileVersion(rule.path) : FileVersion()}, [&] {
                    return load(rule, trianglesIn(before), stepOf(progress, entry, layer.pieces.size()));
                });
            before.push_back(
                {mesh, entry,
                 layer.dimensions() == 3 ? mesh->volume : shadowOf(mesh->prepared->field, layer, rule.up)});
            checkTriangles(rule, trianglesIn(before));
        } catch (const gpu::ContextLost&) {
            throw;
        } catch (const Error& error) {
            throw Error("{}: {}", KeyPath("pieces")[entry] / "path", error.message());
        }
    return before;
}

} // namespace orbfill
