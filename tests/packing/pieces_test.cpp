// Pieces against their own triangles, in double precision.
#include "tests/support/catch.hpp"

#include "packing/scene/scene_json.hpp"
#include "packing/spheres/audit.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/piece_checks.hpp"

using namespace orbfill;
using namespace orbfill::test;

namespace {

Triangles joined(Triangles first, const Triangles& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// 1.9 times as wide as thick.
Triangles lentil() {
    const auto at = [](int around, int down) {
        const double step = std::numbers::pi / 16;
        return glm::dvec3(std::sin(step * down) * std::cos(step * around), std::cos(step * down) / 1.9,
                          std::sin(step * down) * std::sin(step * around));
    };
    Triangles mesh;
    for (int around = 0; around < 32; ++around)
        for (int down = 0; down < 16; ++down)
            mesh.insert(mesh.end(), {{at(around, down), at(around + 1, down), at(around + 1, down + 1)},
                                     {at(around, down), at(around + 1, down + 1), at(around, down + 1)}});
    return mesh;
}

/// The cross has parts that pass through each other, and the crate has lost its top.
const ScratchFolder& meshes() {
    static const ScratchFolder folder;
    if (!exists(folder / "brick.obj")) {
        folder.write("brick.obj", asObj(boxTriangles({100, 0, 0}, {108, 4, 3})));
        folder.write("ring.obj", asObj(ringTriangles(10, 3, 10)));
        folder.write("lentil.obj", asObj(lentil()));
        folder.write("plate.obj", asObj(boxTriangles({0, 0, 0}, {10, 0.15, 7})));
        folder.write("cross.obj", asObj(joined(boxTriangles({-5, -1, -1}, {5, 1, 1}),
                                               boxTriangles({-0.9, -4, -0.8}, {0.9, 4, 0.8}))));
        Triangles crate = boxTriangles({0, 0, 0}, {4, 8, 3});
        crate.erase(crate.begin() + 6, crate.begin() + 8);
        folder.write("crate.obj", asObj(crate));
        folder.write("nail.obj",
                     asObj(joined(boxTriangles({-1, 0, -1}, {1, 49.5, 1}), boxTriangles({-3, 48, -3}, {3, 50, 3}))));
        folder.write("tyre.obj", asObj(ringTriangles(19, 10, 9)));
        folder.write("flat.obj", "v 0 0 0\nv 1 0 1\nv 1 1 2\nf 1 2 3\n");
        folder.write("torn.obj", "v 0 0 0\nf 1 2 3\n");
    }
    return folder;
}

Rules heap(const std::vector<std::string>& overrides) {
    return parseScene(R"({"size": [30, 30, 30], "radius": {"min": 5, "max": 5}, "pieces": [{"path": "ring.obj"}]})",
                      meshes().path(), overrides)
        .rules;
}

double shareOfKind(const Packing& packing, std::uint32_t kind) {
    return static_cast<double>(std::ranges::count(packing.poses, kind, &Pose::piece)) /
           static_cast<double>(packing.poses.size());
}

double degreesBetween(glm::dvec3 a, glm::dvec3 b) {
    return glm::degrees(std::acos(std::min(glm::dot(glm::normalize(a), glm::normalize(b)), 1.0)));
}

} // namespace

TEST_CASE("no two pieces cross, whatever their shape and the rules", "[pieces]") {
    const auto [changes, leastFill] = GENERATE(table<std::vector<std::string>, double>(
        {{{"settle=none"}, 0.1},
         {{"settle=tight"}, 0.38},
         {{"radius.min=2.5", "radius.max=9", "order=largest-first"}, 0.17},
         {{"radius.min=3", "radius.max=8", "settle=tight", "order=largest-first"}, 0.33},
         {{"settle=tight", R"(pieces=[{"path": "cross.obj"}, {"path": "crate.obj"}])"}, 0.3},
         {{"settle=tight", "count=150", "pieces.0.path=plate.obj"}, 0.03},
         {{"settle=tight", "gap=0.6", "pieces.0.path=brick.obj", "wrap=true,false,true"}, 0.3},
         {{"gap=1", R"(pinned=[{"position": [3, 0, 0], "radius": 8}])"}, 0.11},
         {{"size=[80,60,1]", "place=flat", "settle=tight", "orientation.align=normal", "pieces.0.path=cross.obj",
           "pieces.0.up=z"},
          0.45}}));
    CAPTURE(changes);
    const Rules rules = heap(changes);
    const auto [packing, status] = packToEnd(rules);
    CHECK(std::ranges::min(approachesIn(packing, rules, 2)) > 0.98 * rules.gap);
    CHECK(status.fill > leastFill);
    CHECK(status.spheres == packing.spheres.size());
    CHECK(audit(packing).overlappingPairs == 0);
    CHECK(std::ranges::all_of(ballsOf(packing), [&](const Ball& ball) {
        return ball.radius > rules.radius.min - 1e-6 &&
               ball.radius < std::max(rules.radius.max + 1e-6, rules.pinned.empty() ? 0 : 8.1);
    }));
}

TEST_CASE("tight pieces touch, fill what their triangles say, and come out the same every time", "[pieces]") {
    const Rules rules = heap({"settle=tight"});
    const auto [packing, status] = packToEnd(rules);
    std::vector<double> nearest = approachesIn(packing, rules, 1);
    std::ranges::sort(nearest);
    CHECK(nearest[nearest.size() * 9 / 10] < 0.02 * 5);
    CHECK(status.fill == Approx(status.spheres * volumeOf(trianglesAt(packing, 0)) / (30 * 30 * 30)).epsilon(1e-4));
    CHECK(toWorld(packing.spheres.back(), packing.grid).radius == 5);
    CHECK(packToEnd(rules).packing == packing);
}

TEST_CASE("bricks jam above 0.62, and lentils near 0.68", "[pieces]") {
    // Donev et al., "Improving the density of jammed disordered packings using ellipsoids", 2004.
    const auto [file, leastFill] = GENERATE(table<std::string, double>({{"brick.obj", 0.62}, {"lentil.obj", 0.675}}));
    const Rules rules = heap({"settle=tight", "size=42,42,42", "wrap=true,true,true", "pieces.0.path=" + file});
    const auto [packing, status] = packToEnd(rules);
    CHECK(status.fill > leastFill);
    CHECK(std::ranges::min(approachesIn(packing, rules, 0.01)) > 0);
}

TEST_CASE("no piece leaves a hollow container", "[pieces]") {
    const std::string settle = GENERATE("none", "tight", "gravity");
    CAPTURE(settle);
    const Rules rules = heap({"size=60,24,60", "settle=" + settle, "pieces.0.path=brick.obj",
                              R"(container={"type": "mesh", "path": "tyre.obj"})"});
    const auto [packing, status] = packToEnd(rules);
    const Triangles tyre = ringTriangles(19, 10, 9);
    double nearest = 1;
    for (std::size_t index = 0; index < packing.spheres.size(); ++index) {
        const Triangles brick = trianglesAt(packing, index);
        REQUIRE(std::abs(windingNumber(tyre, brick[0][0])) > 0.5);
        nearest = approachOf(brick, tyre, nearest);
    }
    CHECK(nearest > 0);
    CHECK(nearest < 0.05 * 5);
    CHECK(status.fill > (settle == "tight" ? 0.42 : 0.14));
}

TEST_CASE("fallen pieces lie in a heap, each on something", "[pieces]") {
    const Rules rules = heap({"size=30,80,30", "settle=gravity", "count=70", "pieces.0.path=brick.obj"});
    const auto [packing, status] = packToEnd(rules);
    REQUIRE(status.spheres == 70);
    const std::vector<double> nearest = approachesIn(packing, rules, 1);
    CHECK(std::ranges::min(nearest) > 0);
    CHECK(std::ranges::max(nearest) < 0.01 * 5);
    double height = 0;
    for (const Ball& ball : ballsOf(packing))
        height += (ball.centre.y + 40) / 70;
    CHECK(status.fill * 80 / (2 * height) > 0.48);
}

TEST_CASE("nails that are dropped all land, and lie down", "[pieces]") {
    const Packing packing =
        packToEnd(heap({"size=25,25,25", "settle=gravity", "count=40", "pieces.0.path=nail.obj"})).packing;
    CHECK(packing.spheres.size() == 40);
    CHECK(std::ranges::count_if(packing.poses, [](const Pose& pose) {
              return std::abs(turnedBy(pose.turn, {0, 1, 0}).y) > 0.9;
          }) <= 2);
}

TEST_CASE("pieces come in their shares, by kind and by size", "[pieces]") {
    const std::string settle = GENERATE("none", "tight");
    const Rules rules = heap(
        {"size=44,44,44", "settle=" + settle, R"(sizes=[{"radius": 3, "share": 4}, {"radius": 6, "share": 1}])",
         R"(pieces=[{"form": "octahedron", "share": 7}, {"path": "ring.obj", "share": 0}, {"path": "brick.obj", "share": 3}])"});
    const Packing packing = packToEnd(rules).packing;
    REQUIRE(packing.spheres.size() > 150);
    CHECK(shareOfKind(packing, 0) == Approx(0.7).margin(0.01));
    CHECK(shareOfKind(packing, 1) == 0);
    const auto large = std::ranges::count(ballsOf(packing), 6.0, &Ball::radius);
    CHECK(static_cast<double>(large) / static_cast<double>(packing.spheres.size()) == Approx(0.2).margin(0.01));
    CHECK(large + std::ranges::count(ballsOf(packing), 3.0, &Ball::radius) == std::ssize(packing.spheres));
}

TEST_CASE("pieces keep their alignment, within its spread", "[pieces]") {
    const std::string settle = GENERATE("none", "tight");
    const auto [changes, direction] = GENERATE(table<std::vector<std::string>, glm::dvec3>(
        {{{"orientation.align=upright"}, {0, 1, 0}},
         {{"orientation.align=direction", "orientation.direction=1,-2,0"}, {1, -2, 0}},
         {{"orientation.align=normal", "size=54,54,54", "place=surface", "inset=-1",
           R"(container={"type": "sphere", "radius": 14})"},
          {0, 0, 0}}}));
    CAPTURE(settle, changes);
    std::vector<std::string> all{"settle=" + settle, "orientation.spread=20",
                                 R"(pieces=[{"path": "brick.obj", "up": "-z"}])"};
    all.insert(all.end(), changes.begin(), changes.end());
    const Rules rules = heap(all);
    const Packing packing = packToEnd(rules).packing;
    double mostTilt = 0;
    for (std::size_t index = 0; const Ball& ball : ballsOf(packing)) {
        const bool isOnBall = rules.place == Place::Surface;
        mostTilt = std::max(mostTilt, degreesBetween(turnedBy(packing.poses[index].turn, {0, 0, -1}),
                                                     isOnBall ? ball.centre : direction));
        if (isOnBall)
            CHECK(distanceTo(trianglesAt(packing, index), glm::dvec3(0)) == Approx(14.45).margin(0.55));
        ++index;
    }
    CHECK(mostTilt == Approx(18.5).margin(2));
    CHECK(std::ranges::min(approachesIn(packing, rules, 0.01)) > 0);
}

TEST_CASE("spheres of a later layer go between pieces, and pieces keep to a mask", "[pieces]") {
    const Rules rules = heap({"radius.min=7", "radius.max=7", "count=9", "settle=tight",
                              R"(mask={"field": {"type": "gradient", "from": [-15, 0, 0], "to": [15, 0, 0]}})",
                              R"(layers=[{"radius": {"min": 1.6, "max": 2.2}, "settle": "tight"}])"});
    const auto [packing, status] = packToEnd(rules);
    CHECK(std::ranges::min(approachesIn(packing, rules, 0.01)) > -1e-4);
    CHECK(status.fill > 0.5);
    const std::vector<Ball> balls = ballsOf(packing);
    CHECK(std::ranges::all_of(std::span(balls).first(9), [](const Ball& ring) { return ring.centre.x > -1e-4; }));
    CHECK(std::ranges::count_if(balls,
                                [&](const Ball& ball) { return glm::distance(ball.centre, balls[0].centre) < 6; }) > 5);
}

TEST_CASE("a piece's core is the largest sphere inside it, and the forms have their volumes", "[pieces]") {
    using std::numbers::pi;
    const double cubeSide = 2 * 0.92 / std::sqrt(3);
    const auto [piece, core, volume] = GENERATE_COPY(table<std::string, double, double>(
        {{R"("path": "brick.obj")", 1.5 / std::sqrt(22.25), 96 / std::pow(22.25, 1.5)},
         {R"("form": "sphere")", 1, 4 * pi / 3},
         {R"("form": "cube")", cubeSide / 2 + 0.08,
          cubeSide * cubeSide * (cubeSide + 6 * 0.08) + 3 * pi * 0.0064 * cubeSide},
         {R"("form": "octahedron")", 1 / std::sqrt(3), 4.0 / 3},
         {R"("form": "capsule")", 0.5, pi / 4 + pi / 6},
         {R"("form": "torus")", 0.32, 2 * pi * pi * 0.68 * 0.32 * 0.32}}));
    CAPTURE(piece);
    const Packing packing = packToEnd(heap({"count=1", fmt::format("pieces=[{{{}}}]", piece)})).packing;
    const auto [centre, radius] = toWorld(packing.coreAt(0), packing.grid);
    CHECK(radius <= distanceTo(trianglesAt(packing, 0), centre) + 1e-4);
    CHECK(radius / 5 == Approx(core).epsilon(0.02));
    CHECK(packing.volume() / 125 == Approx(volume).epsilon(0.01));
}

TEST_CASE("the audit finds pieces that cross", "[pieces]") {
    Packing packing = packToEnd(heap({"count=2", "pieces.0.path=brick.obj"})).packing;
    packing.poses[0].turn = packing.poses[1].turn = {0, 0, 0, 1};
    const double length = 8 * 5 / std::sqrt(22.25) / packing.grid.voxel;
    const double depth = GENERATE(-0.01, 0.1);
    packing.spheres[1].centre = packing.spheres[0].centre + glm::dvec3(length - depth, 0.3, 0.2);
    CHECK(audit(packing).overlappingPairs == (depth > 0 ? 1 : 0));
    CHECK(audit(packing).worstOverlap == Approx(depth > 0 ? 0.2 : 0).margin(1e-5)); // where their long sides cross
}

TEST_CASE("a bad piece is named", "[pieces]") {
    const auto [changes, cause] = GENERATE(table<std::vector<std::string>, std::string>(
        {{{"pieces.0.path=flat.obj"}, "flat.obj has no volume: it is flat"},
         {{"pieces.0.path=torn.obj"}, "torn.obj is damaged"},
         {{"pieces.0.path=gone.obj"}, "gone.obj: No such file"},
         {{"pieces=[{}]"}, "pieces[0].path: no file is given"},
         {{"pieces.0.share=0"}, "pieces: the shares sum to nothing"},
         {{"radius.max=25", "radius.min=25"}, "pieces[0]: ring fits nowhere"},
         {{"radius.max=25", "radius.min=25", "settle=tight"}, "pieces[0]: ring fits nowhere"},
         {{"size=90,4,90", R"(pieces=[{"path": "plate.obj"}, {"form": "cube"}])"}, "pieces[1]: cube fits nowhere"},
         {{"size=3000,3000,3000"}, "limit of 1,000,000"},
         {{"size.x=15", "wrap=true,false,false"}, "at least 20 long"}}));
    CHECK_THROWS_WITH(packToEnd(heap(changes)), ContainsSubstring(cause));
}

TEST_CASE("a herd of cows fills 0.45 and none cross", "[.outside][pieces]") {
    const Rules rules = heap({"size=28,28,28", "wrap=true,true,true", "settle=tight",
                              "pieces.0.path=" + (sharedFolder() / "meshes/spot.obj").string()});
    const auto [packing, status] = packToEnd(rules);
    CHECK(status.fill > 0.45);
    CHECK(std::ranges::min(approachesIn(packing, rules, 0.001)) > 0);
}
