#include "tests/support/catch.hpp"

#include "packing/scene/scene_json.hpp"
#include "renderer/picking.hpp"
#include "tests/renderer/studio.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/piece_checks.hpp"

using namespace orbfill;
using namespace orbfill::test;

namespace {

/// Its voxels are world units.
Packing packed(const std::string& keys) {
    const ScratchFolder folder;
    folder.write("ring.obj", asObj(ringTriangles(10, 3, 8)));
    return packToEnd(parseScene(fmt::format(R"({{"size": [36, 36, 36], "voxel": 1, {}}})", keys), folder.path()).rules)
        .packing;
}

/// Where a ray's line goes in and out, in order.
std::vector<double> crossingsOf(const Ray& ray, const Ball& ball, const Triangles& mesh) {
    const glm::dvec3 origin = ray.origin;
    const glm::dvec3 direction = glm::normalize(glm::dvec3(ray.direction));
    const double middle = glm::dot(ball.centre - origin, direction);
    const double squared =
        ball.radius * ball.radius - std::pow(glm::distance(origin + middle * direction, ball.centre), 2);
    if (squared < 0 || mesh.empty())
        return squared < 0 ? std::vector<double>()
                           : std::vector{middle - std::sqrt(squared), middle + std::sqrt(squared)};
    std::vector<double> found;
    for (const auto& [a, b, c] : mesh)
        if (const glm::dvec3 solved = glm::inverse(glm::dmat3(b - a, c - a, -direction)) * (origin - a);
            solved.x >= 0 && solved.y >= 0 && solved.x + solved.y <= 1)
            found.push_back(solved.z);
    std::ranges::sort(found);
    return found;
}

} // namespace

TEST_CASE("rays find the pieces and spheres that trying every triangle does", "[pieces]") {
    Studio studio(
        packed(R"("radius": {"min": 4, "max": 9}, "count": 60, "pieces": [{"path": "ring.obj"}, {"form": "octahedron"}],
                            "layers": [{"radius": {"min": 1.5, "max": 2}, "count": 80}])"));
    const SectionMode section = studio.look.section.mode =
        GENERATE(SectionMode::Off, SectionMode::Cut, SectionMode::Hide);
    const ViewportMode mode = GENERATE(ViewportMode::Shaded, ViewportMode::PathTraced);
    CAPTURE(section, mode);
    studio.look.backdrop.ground = false;
    const std::vector<std::uint32_t> seen = spheresSeen(studio, mode);
    const std::vector<Ball> balls = ballsOf(studio.packing);
    std::vector<Triangles> meshes(balls.size());
    for (std::size_t index = 0; index < balls.size(); ++index)
        meshes[index] = trianglesAt(studio.packing, index);

    const glm::uvec2 size(studio.look.render.width, studio.look.render.height);
    std::size_t differing = 0;
    std::size_t onPieces = 0;
    for (std::uint32_t pixel = 0; pixel < seen.size(); ++pixel) {
        const Ray ray =
            studio.view().ray((glm::vec2(glm::uvec2(pixel % size.x, pixel / size.x)) + 0.5F) / glm::vec2(size));
        const double cutAt = section == SectionMode::Cut ? -ray.origin.z / glm::normalize(ray.direction).z : 0;
        std::pair nearest(1e30, noSphere);
        for (std::uint32_t index = 0; index < balls.size(); ++index) {
            const std::vector<double> crossings = crossingsOf(ray, balls[index], meshes[index]);
            const auto next = std::ranges::upper_bound(crossings, cutAt);
            if (next != crossings.end() && (section != SectionMode::Hide || balls[index].centre.z <= 0))
                nearest = std::min(nearest, {(next - crossings.begin()) % 2 == 0 ? *next : cutAt, index});
        }
        differing += nearest.second != seen[pixel] ? 1 : 0;
        onPieces += nearest.second < 60 ? 1 : 0;
    }
    CHECK(onPieces > seen.size() / 20);
    CHECK(differing <= 2);
}

TEST_CASE("a picked piece has its name, and a smooth normal", "[pieces]") {
    Studio studio(packed(R"("radius": {"min": 17, "max": 17}, "count": 1, "pieces": [{"form": "sphere"}])"));
    for (const float across : {0.41F, 0.47F, 0.5F, 0.56F}) {
        const Pick picked = pick(studio.stage(), studio.view(), {across, 0.45F}).value();
        CHECK(picked.piece == "sphere");
        CHECK(glm::distance(picked.point, picked.centre) == Approx(17).margin(0.03));
        CHECK(glm::distance(picked.normal, glm::normalize(picked.point - picked.centre)) < 0.015);
    }
}

TEST_CASE("white pieces vanish under a white sky", "[pieces]") {
    Studio studio(
        packed(R"("radius": {"min": 12, "max": 12}, "count": 3, "pieces": [{"form": "torus"}, {"form": "cube"}])"));
    studio.makeFurnace();
    studio.look.render.samples = 16;
    studio.look.render.bounces = 16;
    studio.look.materials.front().type = GENERATE(MaterialType::Diffuse, MaterialType::Metal, MaterialType::Glass);
    const glm::vec3 core = toWorld(studio.packing.coreAt(0), studio.packing.grid).centre;
    CHECK(studio.meanAround(studio.radiance(), core, 5).g == Approx(1).margin(0.04));
}

TEST_CASE("the ground lies under the lowest triangle", "[pieces]") {
    Studio studio(packed(R"("radius": {"min": 12, "max": 12}, "count": 2, "pieces": [{"path": "ring.obj"}])"));
    double lowest = 1e9;
    for (const std::size_t index : {0, 1})
        for (const Triangle& triangle : trianglesAt(studio.packing, index))
            lowest = std::min({lowest, triangle[0].y, triangle[1].y, triangle[2].y});
    CHECK(studio.stage().bounds().low.y == Approx(lowest).margin(1e-3));
}
