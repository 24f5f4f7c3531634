#include "tests/support/catch.hpp"

#include "packing/shapes/container.hpp"
#include "tests/packing/rules/harness.hpp"
#include "tests/support/meshes.hpp"

#include <glm/glm.hpp>

#include <numbers>

using namespace orbfill;
using namespace orbfill::test;

namespace {

Rules meshRules(const std::filesystem::path& path, const Transform& transform = {}) {
    Rules rules = smallRules(R"("radius": {"max": 9}, "container": {"type": "mesh", "path": "unset.obj"})");
    rules.container.held.front().get<std::filesystem::path>("path") = path;
    rules.container.held.front().transform = transform;
    return rules;
}

double volumeOf(const Rules& rules, Assets& assets) {
    ContainerMap map;
    map.update(layersOf(rules).front(), assets);
    return map.measure();
}

Triangles operator+(Triangles a, const Triangles& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

Triangles flipped(Triangles triangles, std::size_t every = 1) {
    for (std::size_t index = 0; index < triangles.size(); index += every)
        std::swap(triangles[index][0], triangles[index][1]);
    return triangles;
}

Triangles moved(Triangles triangles, double scale, Point shift) {
    for (Triangle& triangle : triangles)
        for (Point& point : triangle)
            point = point * scale + shift;
    return triangles;
}

/// As CAD programs cut it: a side of strips and ends of fans. It is tilted, so that no box is tight around a sliver.
Triangles sliverCylinder(int segments, bool withEnds) {
    const auto at = [&](int step, double radius, double height) {
        const double angle = 2 * std::numbers::pi * (step % segments) / segments;
        return radius * (std::cos(angle) * Point(0.8, -0.6, 0) + std::sin(angle) * Point(0, 0, -1)) +
               height * Point(0.6, 0.8, 0);
    };
    Triangles triangles;
    for (int step = 0; step < segments; ++step) {
        triangles.push_back({at(step, 14, -15), at(step + 1, 14, -15), at(step + 1, 14, 15)});
        triangles.push_back({at(step, 14, -15), at(step + 1, 14, 15), at(step, 14, 15)});
        if (withEnds) {
            triangles.push_back({at(0, 0, 15), at(step, 14, 15), at(step + 1, 14, 15)});
            triangles.push_back({at(0, 0, -15), at(step + 1, 14, -15), at(step, 14, -15)});
        }
    }
    return triangles;
}

/// At most 0.4 apart, leaving out those that are buried in the mesh and within one of the spheres.
std::vector<glm::vec3> exposedSamples(const Triangles& triangles, const std::vector<glm::vec4>& balls) {
    std::vector<glm::vec3> samples;
    for (const Triangle& t : triangles) {
        const Point normal = glm::normalize(glm::cross(t[1] - t[0], t[2] - t[0]));
        const int steps = static_cast<int>(std::max(glm::distance(t[0], t[1]), glm::distance(t[0], t[2])) / 0.4) + 1;
        for (int u = 0; u < steps; ++u)
            for (int v = 0; u + v < steps; ++v) {
                const Point point = t[0] + ((t[1] - t[0]) * (u + 0.3) + (t[2] - t[0]) * (v + 0.3)) / double(steps);
                const glm::vec3 at = point;
                const auto holds = [&](const glm::vec4& ball) {
                    return glm::distance(glm::vec3(ball), at) < ball.w - 0.05F;
                };
                if (std::none_of(balls.begin(), balls.end(), holds) ||
                    windingNumber(triangles, point + 0.01 * normal) < 0.5)
                    samples.push_back(at);
            }
    }
    return samples;
}

/// No sphere is in the air or pokes out, and no place with room to spare is far from a sphere.
void checkFilled(const Triangles& triangles, const std::vector<glm::vec4>& balls) {
    const auto surface = exposedSamples(triangles, balls);
    const std::size_t windingBudget = 8'000'000 / triangles.size();
    float worstPoke = 0;
    int inTheAir = 0;
    for (std::size_t index = 0; index < balls.size(); ++index) {
        worstPoke = std::max(worstPoke, balls[index].w - distanceToNearest(balls[index], surface));
        if (balls.size() - index <= windingBudget)
            inTheAir += windingNumber(triangles, glm::vec3(balls[index])) < 0.5 ? 1 : 0;
    }
    CHECK(worstPoke < 0.2F);
    CHECK(inTheAir == 0);

    int hollows = 0;
    for (const glm::vec4 point : randomBalls(std::min<std::size_t>(windingBudget, 1500), blockEdge - 6, 4)) {
        const auto isNear = [&](const glm::vec4& ball) {
            return glm::distance(glm::vec3(ball), glm::vec3(point)) < ball.w + 2.3F;
        };
        if (std::none_of(balls.begin(), balls.end(), isNear) && windingNumber(triangles, glm::vec3(point)) > 0.7)
            hollows += distanceToNearest(point, surface) > 2.3F ? 1 : 0;
    }
    CHECK(hollows == 0);
}

void checkFillsWhenFitted(const std::filesystem::path& path) {
    INFO(path);
    Assets assets;
    const auto [centre, size] = assets.meshBounds(path);
    const float scale = (blockEdge - 2) / std::max({size.x, size.y, size.z});
    const Point position = -centre * double{scale};
    const Rules rules = meshRules(path, {.position = position, .scale = scale});
    checkFilled(moved(readObj(path), scale, position), packedBalls(rules));
    CHECK(TreeTester(rules, assets).brokenBounds() == 0);
}

} // namespace

TEST_CASE_METHOD(Rig, "dirty meshes hold the volume that was meant", "[rules][meshes]") {
    const Triangles cube = boxTriangles(Point(-10), Point(10));
    Triangles loose;
    for (const Triangle& t : cube)
        loose = loose + moved({t}, 0.995, (t[0] + t[1] + t[2]) * (0.005 / 3));
    struct Case {
        const char* name;
        Triangles triangles;
        double volume;
        float scale = 1;
    };
    const Case cases[] = {
        {"clean", cube, 8000},
        {"inside out", flipped(cube), 8000},
        {"half flipped", flipped(cube, 2), 8000},
        {"two-sided", cube + flipped(cube), 8000},
        {"a side missing", {cube.begin() + 2, cube.end()}, 8000},
        {"loose faces", loose, 8000},
        {"crossing parts", cube + moved(cube, 1, Point(10, 10, 0)), 14000},
        {"a crossing part inside out", cube + flipped(moved(cube, 0.5, Point(10, 0, 0))), 8500},
        {"parts that share a face", cube + moved(cube, 1, Point(20, 0, 0)), 13600},
        {"a cavity", cube + flipped(moved(cube, 0.5, Point(0))), 7000},
        {"tiny", moved(cube, 1e-7, Point(0)), 8000, 1e7F},
        {"huge", moved(cube, 1e9, Point(0)), 8000, 1e-9F},
    };
    for (const Case& tested : cases) {
        INFO(tested.name);
        const auto path = folder.write(fmt::format("{}.obj", tested.name), asObj(tested.triangles));
        CHECK(volumeOf(meshRules(path, {.scale = tested.scale}), assets) == Approx(tested.volume).epsilon(0.012));
    }
}

TEST_CASE_METHOD(Rig, "spheres stop at a hole's lid, cross buried faces, and fill a finger", "[rules][meshes]") {
    const Triangles body = boxTriangles(Point(-15, -12, -12), Point(3, 12, 12));
    const Triangles triangles = Triangles(body.begin() + 2, body.end()) +
                                boxTriangles(Point(-3, -9, -9), Point(8, 9, 9)) +
                                moved(ringTriangles(20, 2.05, 24), 1, Point(0, 18, 0));
    const Rules rules = meshRules(folder.write("parts.obj", asObj(triangles)));
    TreeTester tester(rules, assets);
    CHECK(tester.valueAt({-9, 0, 0}) == Approx(-6).margin(0.4));
    CHECK(tester.valueAt({3, 0, 0}) == Approx(-5).margin(0.1));
    CHECK(tester.valueAt({20, 0, 0}) == Approx(12).margin(0.1));
    CHECK(tester.brokenBounds() == 0);

    const auto balls = packedBalls(rules);
    checkFilled(triangles, balls);
    CHECK(std::count_if(balls.begin(), balls.end(), [](glm::vec4 ball) { return ball.y > 15; }) > 20);
}

TEST_CASE_METHOD(Rig, "the rim of a buried part is no surface", "[rules][meshes]") {
    // In front of this shallow cone's faces the winding number falls to about 0.6 at the rim, but never to 1/2.
    Triangles triangles = boxTriangles(Point(-20), Point(20));
    const auto onRim = [](int step) { return Point(0.3, 7 * std::cos(step * 0.5236), 7 * std::sin(step * 0.5236)); };
    for (int step = 0; step < 12; ++step)
        triangles.push_back({Point(3.5, 0, 0), onRim(step), onRim((step + 1) % 12)});
    Rules rules = meshRules(folder.write("buried.obj", asObj(triangles)));
    for (const float voxel : {1.F, 0.7F, 0.5F}) {
        rules.voxel = voxel;
        CHECK(TreeTester(rules, assets).valueAt({0, 0, 0}) == Approx(-20).margin(0.6));
    }
}

TEST_CASE_METHOD(Rig, "long thin triangles give the true distance, closed or open", "[rules][meshes]") {
    const auto points = randomBalls(3000, 36, 9);
    for (const bool withEnds : {true, false}) {
        INFO(withEnds);
        const auto path = folder.write(fmt::format("{}.obj", withEnds), asObj(sliverCylinder(12'000, withEnds)));
        const auto answers = TreeTester(meshRules(path), assets).ask(points);
        const Triangles coarse = sliverCylinder(100, withEnds);
        double worstError = 0;
        int wrongSides = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Point point = glm::vec3(points[index]);
            const double height = glm::dot(point, Point(0.6, 0.8, 0));
            const double toSide = glm::distance(point, height * Point(0.6, 0.8, 0)) - 14;
            const double distance = std::max(toSide, std::abs(height) - 15);
            const float value = answers[index].value;
            if (distance < -0.5 && (withEnds || std::abs(height) - 11 < toSide))
                worstError = std::max(worstError, std::abs(value - distance) + 0.02 * distance);
            // Discs overhang the sharp rim, where no sphere fits anyway.
            wrongSides += std::abs(value) > 1 && (value < 0) != (windingNumber(coarse, point) > 0.5) ? 1 : 0;
        }
        CHECK(worstError < 0.1);
        CHECK(wrongSides == 0);
    }
}

TEST_CASE_METHOD(Rig, "a mesh with the flaws of scans and hand-made models fills properly", "[rules][meshes]") {
    // A holed ring with a handle that passes through it, a tenth of a unit wide and far from the origin.
    Triangles ring = ringTriangles(14, 7, 40, 1);
    std::erase_if(ring, [](const Triangle& triangle) { return glm::distance(triangle[0], Point(-14, -7, 0)) < 4; });
    checkFillsWhenFitted(
        folder.write("scan.obj", asObj(moved(ring + boxTriangles({10, -16, -3}, {17, 16, 3}), 0.002, {3, 1, -4}))));
}

TEST_CASE("real meshes fill properly", "[rules][meshes][.outside]") {
    checkFillsWhenFitted(sharedFolder() / "meshes" /
                         GENERATE("spot.obj", "stanford-bunny.obj", "teapot.obj", "suzanne.obj"));
}

TEST_CASE_METHOD(Rig, "a mesh that is missing is named", "[rules][meshes]") {
    CHECK_THROWS_WITH(assets.meshBounds(folder / "gone.obj"), ContainsSubstring("gone.obj: No such file"));
    CHECK_THROWS_WITH(volumeOf(meshRules(""), assets), ContainsSubstring("mesh in the container: no file is given"));
}

TEST_CASE_METHOD(Rig, "a mesh's field is kept until the mesh or the grid changes, and its build can be cancelled",
                 "[rules][meshes]") {
    const auto path = folder.write("box.obj", asObj(boxTriangles(Point(-17), Point(17))));
    assets.setProgress([](double) { throw Cancelled(); });
    CHECK_THROWS_AS(volumeOf(meshRules(path), assets), Cancelled);
    assets.setProgress(ignoreProgress);

    Rules rules = meshRules(path, {.position = {24, 0, 0}, .rotation = {0, 90, 0}});
    CHECK(volumeOf(meshRules(path), assets) == Approx(2 * volumeOf(rules, assets)).epsilon(0.01));
    CHECK(assets.meshBakeCount() == 1);
    rules.voxel = 0.8F;
    volumeOf(rules, assets);
    CHECK(assets.meshBakeCount() == 2);
    folder.write("box.obj", asObj(boxTriangles(Point(-5), Point(5))));
    CHECK(volumeOf(meshRules(path), assets) == Approx(1000).epsilon(0.02));
}
