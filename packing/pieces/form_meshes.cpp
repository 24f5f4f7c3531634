#include "packing/pieces/form_meshes.hpp"

#include <numbers>

namespace orbfill {
namespace {

/// Joins rings of equally many points, each to the next.
Mesh meshOfRings(std::vector<glm::vec3> points, std::uint32_t perRing) {
    Mesh mesh;
    for (std::uint32_t at = 0; at + perRing < points.size(); ++at) {
        const std::uint32_t next = at - at % perRing + (at + 1) % perRing;
        mesh.triangles.insert(mesh.triangles.end(), {{at, at + perRing, next}, {next, at + perRing, next + perRing}});
    }
    for (glm::vec3& point : points)
        point /= 2; // as repairMesh expects
    mesh.points = std::move(points);
    repairMesh(mesh, ignoreProgress);
    return mesh;
}

/// Exact at whole quarter turns, so that seams weld.
glm::vec2 inQuarter(int quarter, int step, int steps) {
    const auto sine = [steps](int share) { return static_cast<float>(std::sin(std::numbers::pi / 2 * share / steps)); };
    glm::vec2 point(sine(steps - step), sine(step));
    for (int turned = 0; turned < quarter; ++turned)
        point = {-point.y, point.x};
    return point;
}

/// All that lies within `thickness` of a box: a ball cut into eight, with its parts moved to the box's corners.
Mesh roundedBox(glm::vec3 half, float thickness, int steps) {
    std::vector<glm::vec3> points;
    const auto addRing = [&](glm::vec2 latitude, glm::vec3 corner) {
        for (int quarter = 0; quarter < 4; ++quarter)
            for (int step = 0; step <= steps; ++step) {
                const glm::vec2 around = latitude.x * inQuarter(quarter, step, steps);
                const glm::vec2 side = glm::sign(inQuarter(quarter, 1, 2));
                points.push_back(corner * glm::vec3(side.x, 1, side.y) +
                                 thickness * glm::vec3(around.x, latitude.y, around.y));
            }
    };
    addRing({0, -1}, {0, -half.y, 0});
    for (const int quarter : {3, 0})
        for (int step = 0; step <= steps; ++step)
            addRing(inQuarter(quarter, step, steps), {half.x, quarter == 0 ? half.y : -half.y, half.z});
    addRing({0, 1}, {0, half.y, 0});
    return meshOfRings(std::move(points), 4 * (steps + 1));
}

Mesh torusMesh() {
    constexpr int stepsAround = 16;
    constexpr int stepsAcross = 8;
    std::vector<glm::vec3> points;
    for (int across = 0; across <= 4 * stepsAcross; ++across)
        for (int around = 0; around < 4 * stepsAround; ++around) {
            const glm::vec2 tube =
                glsl::tubeRadius * inQuarter(across / stepsAcross, across % stepsAcross, stepsAcross);
            const glm::vec2 ring =
                (1 - glsl::tubeRadius + tube.x) * inQuarter(around / stepsAround, around % stepsAround, stepsAround);
            points.emplace_back(ring.x, tube.y, ring.y);
        }
    return meshOfRings(std::move(points), 4 * stepsAround);
}

} // namespace

Mesh meshOfForm(PieceForm form) {
    switch (form) {
    case PieceForm::Cube:
        return roundedBox(glm::vec3((1 - glsl::cubeRounding) * std::numbers::inv_sqrt3_v<float>), glsl::cubeRounding,
                          5);
    case PieceForm::Octahedron:
        return roundedBox(glm::vec3(0), 1, 1);
    case PieceForm::Capsule:
        return roundedBox({0, 1 - glsl::capsuleRadius, 0}, glsl::capsuleRadius, 12);
    case PieceForm::Torus:
        return torusMesh();
    default:
        return roundedBox(glm::vec3(0), 1, 14);
    }
}

} // namespace orbfill
