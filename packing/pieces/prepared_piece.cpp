#include "packing/pieces/prepared_piece.hpp"

#include "packing/base/box.hpp"

#include <glm/gtc/packing.hpp>

#include <future>

namespace orbfill {
namespace {

std::vector<PreparedPiece::Corner> shadedCorners(const PieceMesh& mesh, const PieceFaces& faces) {
    std::vector<PreparedPiece::Corner> corners;
    corners.reserve(3 * mesh.order.size());
    for (const std::uint32_t triangle : mesh.order)
        for (int corner = 0; corner < 3; ++corner)
            corners.push_back(
                {mesh.cornersOf(triangle)[corner], glm::packSnorm3x10_1x2({faces.normalAt(triangle, corner), 0})});
    return corners;
}

std::vector<glm::vec4> clustersOf(std::span<const PreparedPiece::Corner> corners) {
    std::vector<glm::vec4> balls;
    while (!corners.empty()) {
        const auto run = corners.first(std::min<std::size_t>(corners.size(), 3UL * glsl::trianglesPerCluster));
        Box box = emptyBox;
        for (const PreparedPiece::Corner& corner : run)
            include(box, corner.point);
        glm::vec4& ball = balls.emplace_back(centreOf(box), 0);
        for (const PreparedPiece::Corner& corner : run)
            ball.w = std::max(ball.w, glm::distance(corner.point, centreOf(box)));
        corners = corners.subspan(run.size());
    }
    return balls;
}

/// Over directions on a golden spiral.
float meanReachOf(const PieceMesh& mesh) {
    constexpr int directions = 64;
    float sum = 0;
    for (int index = 0; index < directions; ++index) {
        const float height = (2 * static_cast<float>(index) + 1) / directions - 1;
        const float angle = 2.3999632F * static_cast<float>(index);
        sum += mesh.reachAlong({std::sqrt(1 - height * height) * glm::vec2(std::cos(angle), std::sin(angle)), height});
    }
    return sum / directions;
}

} // namespace

PreparedPiece PreparedPiece::of(const PieceMesh& mesh, gpu::Program& baker, const Progress& progress) {
    const PieceFaces faces(mesh);
    auto sampling = std::async(std::launch::async, [&] { return samplesOfEdges(mesh, faces); });
    auto covering = std::async(std::launch::async, [&] { return coverOf(mesh, faces); });
    auto shading = std::async(std::launch::async, [&] { return shadedCorners(mesh, faces); });
    PieceField field(mesh, baker, progress);
    std::vector<glm::vec3> edges = sampling.get();
    Cover cover = covering.get();
    field.enclose(cover.points);
    field.enclose(edges);
    std::vector<Corner> corners = shading.get();
    std::vector<glm::vec4> clusters = clustersOf(corners);
    return {std::move(field),   SampleTree(std::move(edges)), SampleTree(std::move(cover.points)), cover.radius,
            std::move(corners), std::move(clusters),          static_cast<float>(faces.area()),    meanReachOf(mesh),
            faces.hasRim()};
}

} // namespace orbfill
