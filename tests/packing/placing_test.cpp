// Skins and flat circles, against brute force in double precision.
#include "tests/support/catch.hpp"

#include "packing/scene/scene_json.hpp"
#include "tests/support/contacts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/paths.hpp"

#include <glm/glm.hpp>

#include <random>
#include <set>

using namespace orbfill;
using namespace orbfill::test;

namespace {

using Overrides = std::vector<std::string>;
constexpr double pi = std::numbers::pi;

Rules skin(const Overrides& overrides, const std::filesystem::path& folder = {}) {
    return parseScene(
               R"({"size": [70, 70, 70], "place": "surface", "settle": "tight", "radius": {"min": 1.5, "max": 1.5},
                          "container": {"type": "sphere", "radius": 24}})",
               folder, overrides)
        .rules;
}

Rules circles(const Overrides& overrides) {
    return parseScene(R"({"size": [120, 120, 1], "place": "flat", "radius": {"min": 1.5, "max": 1.5}})", {}, overrides)
        .rules;
}

std::vector<Ball> checkedBalls(const Packed& packed, Rules rules) {
    rules.size.z = rules.place == Place::Flat ? 1e6F : rules.size.z;
    CHECK(worstIntrusion(packed.packing, rules) < 0.001);
    std::set<std::uint32_t> seeds;
    for (const Sphere& sphere : packed.packing.spheres)
        seeds.insert(sphere.seed);
    CHECK(seeds.size() == packed.status.spheres);
    return ballsOf(packed.packing);
}

double areaOf(std::span<const Ball> balls) {
    double area = 0;
    for (const Ball& ball : balls)
        area += pi * ball.radius * ball.radius;
    return area;
}

double worst(std::span<const Ball> balls, const std::function<double(const Ball&)>& error) {
    double most = -1e9;
    for (const Ball& ball : balls)
        most = std::max(most, error(ball));
    return most;
}

/// The widest bare patch among the points, as the distance from one to the nearest centre.
double widestBarePatch(std::span<const Ball> balls, const Triangles& triangles) {
    double widest = 0;
    for (const Triangle& triangle : triangles) {
        const glm::dvec3 middle = (triangle[0] + triangle[1] + triangle[2]) / 3.0;
        widest = std::max(widest, -worst(balls, [&](const Ball& ball) { return -glm::distance(ball.centre, middle); }));
    }
    return widest;
}

double areaOf(const Triangles& triangles) {
    double area = 0;
    for (const auto& [a, b, c] : triangles)
        area += glm::length(glm::cross(b - a, c - a)) / 2;
    return area;
}

/// A square sheet of side 60 that faces up.
Triangles terrain(double height) {
    const auto at = [=](int x, int z) {
        return glm::dvec3(3 * x - 30, height * std::sin(0.4 * x) * std::cos(0.3 * z), 3 * z - 30);
    };
    Triangles sheet;
    for (int x = 0; x < 20; ++x)
        for (int z = 0; z < 20; ++z)
            sheet.insert(sheet.end(),
                         {{at(x, z), at(x, z + 1), at(x + 1, z)}, {at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)}});
    return sheet;
}

} // namespace

TEST_CASE("tight equal spheres cover 0.82 of a surface, from either side or on it", "[place]") {
    const double inset = GENERATE(0.0, 1.0, -1.0, 0.5);
    CAPTURE(inset);
    const Rules rules = skin({fmt::format("inset={}", inset)});
    const Packed packed = packToEnd(rules);
    const std::vector<Ball> balls = checkedBalls(packed, rules);
    const double height = 24 - 1.5 * inset;
    CHECK(worst(balls, [&](const Ball& ball) { return std::abs(glm::length(ball.centre) - height); }) < 0.01);
    CHECK(areaOf(balls) / (4 * pi * height * height) > 0.82);
    CHECK(packed.status.fill == Approx(areaOf(balls) / (4 * pi * 24 * 24)).epsilon(0.01));
    CHECK(meanCount(pushesOn(balls, rules)) > 2.5);
}

TEST_CASE("a skin lies evenly on a mesh, be it closed or an open sheet", "[place]") {
    const ScratchFolder folder;
    const Triangles mesh = GENERATE(ringTriangles(20, 9, 40, 0.1), terrain(5), terrain(0));
    folder.write("mesh.obj", asObj(mesh));
    const double inset = GENERATE(0.0, -1.0, 1.0);
    CAPTURE(mesh.size(), mesh.back()[0].y, inset);
    const Rules rules =
        skin({R"(container={"type": "mesh", "path": "mesh.obj"})", fmt::format("inset={}", inset)}, folder.path());
    const Packed packed = packToEnd(rules);
    const std::vector<Ball> balls = checkedBalls(packed, rules);
    CHECK(worst(balls, [&](const Ball& ball) {
              return std::abs(distanceTo(mesh, ball.centre) - 1.5 * std::abs(inset));
          }) < (inset == 0 ? 0.01 : 0.25));
    CHECK(packed.status.fill == Approx(areaOf(balls) / areaOf(mesh)).epsilon(0.02));
    CHECK(widestBarePatch(balls, mesh) < (inset == 0 ? 3.2 : 4));
    if (inset == 0)
        CHECK(packed.status.fill > 0.82);
    else if (mesh.size() == 800) // each is on the side that the faces say
        CHECK(worst(balls, [&](const Ball& ball) {
                  const glm::dvec3 step(0, 0.1, 0);
                  return inset * (distanceTo(mesh, ball.centre + step) - distanceTo(mesh, ball.centre));
              }) < 0);
    else
        CHECK(worst(balls,
                    [&](const Ball& ball) { return -inset * (std::abs(windingNumber(mesh, ball.centre)) - 0.5); }) < 0);
}

TEST_CASE("a flat mesh can only carry a skin", "[place]") {
    const ScratchFolder folder;
    folder.write("slope.obj", "v 0 0 0\nv 20 0 20\nv 20 20 40\nv 0 20 20\nf 1 2 3 4\n");
    const Rules rules = skin({R"(container={"type": "mesh", "path": "slope.obj"})", "place=volume"}, folder.path());
    CHECK_THROWS_WITH(packToEnd(rules), ContainsSubstring("slope.obj has no volume: it is flat"));
}

TEST_CASE("no skin grows where the parts of a mesh bury each other", "[place]") {
    const ScratchFolder folder;
    Triangles crossing = boxTriangles({-25, -10, -10}, {25, 10, 10});
    for (const Triangle& triangle : boxTriangles({-8, -25, -8}, {8, 25, 8}))
        crossing.push_back(triangle);
    folder.write("cross.obj", asObj(crossing));
    const Rules rules = skin(
        {R"(container={"type": "mesh", "path": "cross.obj"})", GENERATE("settle=none", "settle=tight")}, folder.path());
    const std::vector<Ball> balls = checkedBalls(packToEnd(rules), rules);
    CHECK(balls.size() > 400);
    CHECK(worst(balls, [](const Ball& ball) {
              const glm::dvec3 at = glm::abs(ball.centre);
              return std::max(std::min({25 - at.x, 10 - at.y, 10 - at.z}), std::min({8 - at.x, 25 - at.y, 8 - at.z}));
          }) < 0.5);
}

TEST_CASE("a skin inside a box touches it and keeps out of its other sides, as it does in the bare block", "[place]") {
    const Rules rules =
        skin({GENERATE("settle=none", "settle=tight"), "radius.max=4", "radius.variation=1", "inset=1",
              "size=[50,40,30]", GENERATE("container=null", R"(container={"type": "box", "size": [44, 34, 24]})")});
    const glm::dvec3 half = rules.container.held.empty() ? glm::dvec3(25, 20, 15) : glm::dvec3(22, 17, 12);
    const Packed packed = packToEnd(rules);
    const std::vector<Ball> balls = checkedBalls(packed, rules);
    CHECK(packed.status.fill > 0.4);
    CHECK(worst(balls, [&](const Ball& ball) {
              const glm::dvec3 room = half - glm::abs(ball.centre);
              return std::abs(std::min({room.x, room.y, room.z}) - ball.radius);
          }) < 0.03);
}

TEST_CASE("a skin follows a field and a mask, on a blended shape too", "[place]") {
    const Rules rules = skin(
        {GENERATE("settle=none", "settle=tight"), "order=largest-first", "radius.max=4",
         R"(radius.field={"type": "gradient", "from": [-24, 0, 0], "to": [24, 0, 0]})",
         R"(mask.field={"type": "gradient", "from": [0, -30, 0], "to": [0, 10, 0]})",
         R"(container={"type": "union", "smooth": 2, "children": [{"type": "sphere", "radius": 24}, {"type": "sphere", "radius": 3}]})"});
    const std::vector<Ball> balls = checkedBalls(packToEnd(rules), rules);
    CHECK(worst(balls, [](const Ball& ball) { return std::abs(glm::length(ball.centre) - 24); }) < 0.25);
    CHECK(worst(balls, [](const Ball& ball) { return -ball.centre.y; }) == Approx(9.5).margin(0.501));
    CHECK(worst(balls, [](const Ball& ball) { return ball.radius - 2.75 - ball.centre.x / 19.2; }) ==
          Approx(0.2).margin(0.3));
}

TEST_CASE("skins and circles keep their promises with any other rule, however the work is cut up", "[place]") {
    const std::uint32_t trial = GENERATE(range(0U, 18U));
    std::mt19937 random(trial);
    const auto chance = [&random] { return std::uniform_real_distribution(0.0, 1.0)(random); };
    const bool isFlat = trial % 2 == 0;
    Overrides overrides{"size=[44,40,36]", "container.radius=14", isFlat ? "place=flat" : "place=surface",
                        fmt::format("seed={}", trial),
                        trial % 3 == 0   ? "settle=none"
                        : trial % 3 == 1 ? "settle=tight"
                                         : "settle=gravity"};
    for (const std::string& change :
         Overrides{"radius.max=4", "order=largest-first", "gap=0.7", "radius.fraction=0.8", "count=25", "inset=-1",
                   "wrap=[true,false,true]", R"(pinned=[{"position": [9, 0, 0], "radius": 4}])",
                   R"(sizes=[{"radius": 1.6, "share": 3}, {"min": 2, "max": 3}])"})
        if (chance() < 0.35)
            overrides.push_back(change);
    CAPTURE(overrides);
    const Rules rules = skin(overrides);
    const Packed packed = packToEnd(rules);
    const std::vector<Ball> all = checkedBalls(packed, rules);
    const auto balls = std::span(all).subspan(rules.pinned.size());
    REQUIRE(balls.size() > 5);
    CHECK(worst(balls, [&](const Ball& ball) {
              return isFlat ? std::max(std::abs(ball.centre.z) * 1e9, glm::length(ball.centre) + ball.radius - 14)
                            : std::abs(glm::length(ball.centre) + rules.inset * ball.radius - 14);
          }) < 0.02);
    CHECK(packToEnd(rules, 997).packing == packed.packing);
}

// Random sequential adsorption of discs ends at 0.547 (Feder, 1980).
TEST_CASE("flat darts near their limit, and tight circles pass 0.82", "[place]") {
    const Rules darts = circles({"wrap=[true,true,false]", "darts=30000000"});
    const Packed thrown = packToEnd(darts);
    CHECK(areaOf(checkedBalls(thrown, darts)) / (120 * 120) == Approx(0.547).margin(0.008));
    const Rules tight = circles({"settle=tight"});
    const Packed jammed = packToEnd(tight);
    CHECK(jammed.status.fill == Approx(areaOf(checkedBalls(jammed, tight)) / (120 * 120)));
    CHECK(jammed.status.fill > 0.82);
}

TEST_CASE("tight and largest first, circles fill 0.90 of a square, however thin the block", "[place]") {
    const Rules rules = circles(
        {"settle=tight", "order=largest-first", "radius.max=30", GENERATE("size=[300,300,1]", "size=[190,190,200]")});
    const std::vector<Ball> balls = checkedBalls(packToEnd(rules), rules);
    CHECK(areaOf(balls) / (rules.size.x * rules.size.y) > 0.9);
    CHECK(balls.front().radius == Approx(30).margin(0.01));
    CHECK(worst(balls, [](const Ball& ball) { return std::abs(ball.centre.z); }) == 0);
}

TEST_CASE("circles fill a section to its edge, where the container is thin or slants", "[place]") {
    const auto [container, edge] = GENERATE(
        table<std::string, double>({{R"({"type": "cylinder", "radius": 50, "height": 2, "rotation": [90, 0, 0]})", 50},
                                    {R"({"type": "sphere", "radius": 130, "position": [0, 0, 120]})", 50}}));
    const Rules rules = circles({"settle=tight", "order=largest-first", "radius.max=12", "container=" + container});
    const Packed packed = packToEnd(rules);
    const std::vector<Ball> balls = checkedBalls(packed, rules);
    CHECK(worst(balls, [](const Ball& ball) { return glm::length(ball.centre) + ball.radius; }) ==
          Approx(edge).margin(0.25));
    CHECK(packed.status.fill == Approx(areaOf(balls) / (pi * edge * edge)).epsilon(0.005));
    CHECK(packed.status.fill > 0.85);
}
