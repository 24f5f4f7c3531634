#include "tests/support/catch.hpp"
#include "tests/support/packing_checks.hpp"

#include "packing/shapes/container.hpp"
#include "tests/packing/rules/harness.hpp"
#include "tests/support/meshes.hpp"

#include <glm/glm.hpp>

#include <numbers>

using namespace orbfill;
using namespace orbfill::test;

namespace {

constexpr double pi = std::numbers::pi;

double ball(Point p, Point centre, double radius) {
    return glm::distance(p, centre) - radius;
}

/// Right in its sign, and a distance inside.
double brick(Point p, Point size) {
    const Point beyond = glm::abs(p) - size / 2.0;
    return std::max({beyond.x, beyond.y, beyond.z});
}

double fromAxis(Point p) {
    return std::hypot(p.x, p.z);
}

Point turned(Point p, int axis, double degrees) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const double angle = degrees * pi / 180;
    Point q = p;
    q[u] = p[u] * std::cos(angle) - p[v] * std::sin(angle);
    q[v] = p[u] * std::sin(angle) + p[v] * std::cos(angle);
    return q;
}

double blended(double a, double b, double reach) {
    const double share = std::clamp(0.5 + 0.5 * (b - a) / reach, 0.0, 1.0);
    return glm::mix(b, a, share) - reach * share * (1 - share);
}

struct Case {
    const char* json;
    Solid solid;
};

/// Depths must keep within `poke` of the sampled surface, and on average come as near it as the samples allow.
void checkDepths(const Rig& rig, const Case& tested, float poke, float meanStandOff) {
    INFO(tested.json);
    Assets assets;
    TreeTester tester(rig.containerRules(tested.json), assets);
    const std::vector<glm::vec3> surface = surfaceSamples(tested.solid);
    const auto points = randomBalls(8000, blockEdge - 4, 3);
    const auto answers = tester.ask(points);
    int wrongSides = 0;
    int measured = 0;
    float worstPoke = 0;
    float standOff = 0;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const glm::vec3 point = points[index];
        const double side = tested.solid(point);
        const float value = answers[index].value;
        // Within half a voxel of a mesh's sharp edge the side may be wrong, where no sphere fits anyway.
        wrongSides += std::abs(side) > poke && std::abs(value) > 3 * poke && (side < 0) != (value < 0) ? 1 : 0;
        if (side >= 0) {
            worstPoke = std::max(worstPoke, answers[index].least);
            continue;
        }
        const auto toWall = static_cast<float>(-brick(point, Point(blockEdge)));
        const float truth = measured < 700 ? distanceToNearest(point, surface) : INFINITY;
        if (truth > toWall)
            continue;
        worstPoke = std::max(worstPoke, answers[index].least - truth);
        if (truth > 1.6F) {
            standOff += truth - answers[index].least;
            ++measured;
        }
    }
    CHECK(wrongSides == 0);
    CHECK(worstPoke <= poke);
    REQUIRE(measured > 30);
    CHECK(standOff / static_cast<float>(measured) <= meanStandOff);
    CHECK(tester.brokenBounds() == 0);
}

/// A shape as a scene spells it, with its distance.
struct RandomShape {
    std::string json;
    Solid distance;
};

/// Blends of a few kinds of shape in any order, so that like ones seldom stand side by side.
RandomShape randomBlend(std::mt19937& random, int depth, double size) {
    const auto between = [&](double low, double high) {
        return glm::mix(low, high, static_cast<double>(random() % 1000) / 1000);
    };
    const double radius = size * between(0.8, 1);
    const std::size_t kind = random() % 3;
    RandomShape shape;
    if (depth > 0) {
        const double smooth = size * between(0.3, 0.7);
        const double sign = kind == 0 ? 1 : -1;
        std::vector<Solid> children;
        std::string list;
        for (int index = 0; index < 5; ++index) {
            const double share = kind == 0 ? 0.6 : kind == 1 && index > 0 ? 0.4 : 1.1;
            const RandomShape child = randomBlend(random, index == 2 ? depth - 1 : 0, share * size);
            list += (index > 0 ? ", " : "") + child.json;
            children.push_back(child.distance);
        }
        shape = {fmt::format(R"("type": "{}", "smooth": {}, "children": [{}])",
                             std::array{"union", "subtract", "intersect"}[kind], smooth, list),
                 [=](Point p) {
                     double sum = sign * children[0](p);
                     for (const Solid& child : std::span(children).subspan(1))
                         sum = blended(sum, (kind == 2 ? -1 : 1) * child(p), smooth);
                     return sign * sum;
                 }};
    } else if (kind == 0) {
        shape = {fmt::format(R"("type": "sphere", "radius": {})", radius),
                 [=](Point p) { return ball(p, {}, radius); }};
    } else if (kind == 1) {
        shape = {fmt::format(R"("type": "box", "size": [{0}, {0}, {0}])", 2 * radius), [=](Point p) {
                     return ball(p, glm::clamp(p, -radius, radius), 0) + std::min(brick(p, Point(2 * radius)), 0.0);
                 }};
    } else {
        shape = {fmt::format(R"("type": "capsule", "radius": {}, "height": {})", radius, 3 * radius), [=](Point p) {
                     return ball(p, {0, std::clamp(p.y, -radius / 2, radius / 2), 0}, radius);
                 }};
    }
    const Point at{between(-6, 6), between(-6, 6), between(-6, 6)};
    const double degrees = between(0, 360);
    return {fmt::format(R"({{{}, "position": [{}, {}, {}], "rotation": [{}, 0, 0]}})", shape.json, at.x, at.y, at.z,
                        degrees),
            [=](Point p) { return shape.distance(turned(p - at, 0, -degrees)); }};
}

} // namespace

TEST_CASE_METHOD(Rig, "primitives and sharp CSG give the true depth", "[rules][shapes]") {
    const Case cases[] = {
        {R"({"type": "sphere", "radius": 10, "scale": 2, "position": [1, 2, 3]})",
         [](Point p) {
             return ball(p, {1, 2, 3}, 20);
         }},
        {R"({"type": "box", "size": [30, 20, 14], "rotation": [20, 30, 40], "position": [2, 0, 0]})",
         [](Point p) {
             return brick(turned(turned(turned(p - Point(2, 0, 0), 2, -40), 1, -30), 0, -20), {30, 20, 14});
         }},
        {R"({"type": "box", "size": [40, 30, 20], "rounding": 6})",
         [](Point p) { return ball(p, glm::clamp(p, -Point(14, 9, 4), Point(14, 9, 4)), 6); }},
        {R"({"type": "torus", "major": 14, "minor": 7})",
         [](Point p) { return std::hypot(fromAxis(p) - 14, p.y) - 7; }},
        {R"({"type": "cylinder", "radius": 15, "height": 30})",
         [](Point p) { return std::max(fromAxis(p) - 15, std::abs(p.y) - 15); }},
        {R"({"type": "cone", "radius": 20, "height": 40})",
         [](Point p) { return std::max(fromAxis(p) - (20 - p.y) / 2, -20 - p.y); }},
        {R"({"type": "capsule", "radius": 10, "height": 44})",
         [](Point p) {
             return ball(p, {0, std::clamp(p.y, -12.0, 12.0), 0}, 10);
         }},
        {R"({"type": "octahedron", "radius": 23})", [](Point p) { return glm::dot(glm::abs(p), Point(1)) - 23; }},
        {R"({"type": "intersect", "children": [{"type": "plane", "rotation": [0, 0, 90]}, {"type": "sphere", "radius": 22}]})",
         [](Point p) { return std::max(-p.x, ball(p, {}, 22)); }},
        {R"({"type": "subtract", "children": [{"type": "box", "size": [40, 40, 40]}, {"type": "octahedron", "radius": 26},
                                              {"type": "box", "size": [90, 90, 90], "hidden": true}, {"type": "union"}]})",
         [](Point p) { return std::max(brick(p, Point(40)), 26 - glm::dot(glm::abs(p), Point(1))); }},
        {R"({"type": "shell", "thickness": 7, "children": [{"type": "sphere", "radius": 22}]})",
         [](Point p) { return std::max(ball(p, {}, 22), -ball(p, {}, 15)); }},
        {R"({"type": "subtract", "children": [{"type": "sphere", "radius": 23}, {"type": "repeat", "spacing": [9, 15, 9],
             "count": [5, 2, 1], "children": [{"type": "sphere", "radius": 2.5, "position": [4, 0, 0]}]}]})",
         [](Point p) {
             double kept = ball(p, {}, 23);
             for (int copy = 0; copy < 10; ++copy)
                 kept = std::max(kept, -ball(p, {copy % 5 * 9 - 14, copy < 5 ? -7.5 : 7.5, 0}, 2.5));
             return kept;
         }},
    };
    for (const Case& tested : cases)
        checkDepths(*this, tested, 0.01F, 0.06F);
}

TEST_CASE_METHOD(Rig, "blends, twists, displacement and gyroids give the true depth", "[rules][shapes]") {
    folder.write("cliff.pgm", "P5 400 1 255 " + std::string(200, '\0') + std::string(200, '\xff'));
    const Case cases[] = {
        {R"({"type": "union", "smooth": 14, "children": [{"type": "sphere", "radius": 10, "position": [11, 0, 0]},
                                                         {"type": "sphere", "radius": 10, "position": [-11, 0, 0]}]})",
         [](Point p) {
             return blended(ball(p, {11, 0, 0}, 10), ball(p, {-11, 0, 0}, 10), 14);
         }},
        {R"({"type": "twist", "rate": 6, "children": [{"type": "subtract", "children": [
             {"type": "box", "size": [36, 44, 14]}, {"type": "box", "size": [0.4, 60, 30]}]}]})",
         [](Point p) {
             const Point straight = turned(p, 1, -6 * p.y);
             return std::max(brick(straight, {36, 44, 14}), 0.2 - std::abs(straight.x));
         }},
        {R"({"type": "displace", "amount": -7, "children": [{"type": "sphere", "radius": 23}],
             "field": {"type": "wood", "spacing": 9, "warp": 0}})",
         [](Point p) {
             return ball(p, {}, 23) + 7 * glm::smoothstep(0.0, 4.5, std::abs(std::remainder(fromAxis(p), 9)));
         }},
        {R"({"type": "displace", "amount": 12, "children": [{"type": "sphere", "radius": 11}],
             "field": {"type": "image", "path": "cliff.pgm", "width": 40, "position": [0.3, 0, 0]}})",
         [](Point p) { return ball(p, {}, 11 + 12 * std::clamp((p.x - 0.25) / 0.1, 0.0, 1.0)); }},
        {R"({"type": "gyroid", "period": 40, "thickness": 7})",
         [](Point p) {
             const Point a = p * (pi / 20);
             return std::abs(glm::dot(glm::sin(a), glm::cos(Point(a.y, a.z, a.x)))) * 20 / pi / 1.45 - 3.5;
         }},
    };
    for (const Case& tested : cases)
        checkDepths(*this, tested, 0.2F, 0.25F);
}

TEST_CASE_METHOD(Rig, "random blends join their children in the order given, and no sphere pokes out",
                 "[rules][shapes]") {
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        std::mt19937 random(seed);
        const RandomShape shape = randomBlend(random, 2, 17);
        INFO(shape.json);
        const auto points = randomBalls(6000, blockEdge - 4, seed);
        const auto answers = TreeTester(containerRules(shape.json), assets).ask(points);
        double worstError = 0;
        int spheres = 0;
        int pokes = 0;
        std::normal_distribution<double> normal;
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Point centre = glm::vec3(points[index]);
            worstError = std::max(worstError, std::abs(answers[index].value - shape.distance(centre)));
            const double radius = std::min<double>(answers[index].least, -brick(centre, Point(blockEdge)));
            if (radius < Grid::leastRadius || ++spheres > 200)
                continue;
            for (int tried = 0; tried < 500; ++tried) {
                const Point way = glm::normalize(Point{normal(random), normal(random), normal(random)});
                pokes += shape.distance(centre + (radius - 0.25) * way) > 0 ? 1 : 0;
            }
        }
        CHECK(worstError < 1e-3);
        CHECK(spheres > 30);
        CHECK(pokes == 0);
    }
}

TEST_CASE_METHOD(Rig, "meshes are shapes like any other", "[rules][shapes]") {
    folder.write("box.obj", asObj(boxTriangles(Point(-1), Point(1))));
    folder.write("ring.obj", asObj(ringTriangles(14, 6, 96)));
    const auto ring = [](Point p) { return std::hypot(fromAxis(p) - 14, p.y) - 6; };
    checkDepths(
        *this,
        {R"({"type": "subtract", "children": [{"type": "mesh", "path": "box.obj", "scale": 16, "rotation": [0, 30, 0]},
                                                      {"type": "mesh", "path": "ring.obj"}]})",
         [&](Point p) { return std::max(brick(turned(p, 1, -30), Point(32)), -ring(p)); }},
        0.2F, 0.15F);
    checkDepths(
        *this,
        {R"({"type": "union", "smooth": 6, "children": [{"type": "mesh", "path": "ring.obj"}, {"type": "sphere", "radius": 7}]})",
         [&](Point p) { return blended(ring(p), ball(p, {}, 7), 6); }},
        0.2F, 0.25F);
}

TEST_CASE_METHOD(Rig, "a mesh's sharp edges are true when it is grown", "[rules][shapes]") {
    folder.write("box.obj", asObj(boxTriangles(-Point(4.2, 17, 6.4), Point(4.2, 17, 6.4))));
    checkDepths(*this,
                {R"({"type": "displace", "amount": 5, "children": [{"type": "mesh", "path": "box.obj"}]})",
                 [](Point p) { return ball(p, glm::clamp(p, -Point(4.2, 17, 6.4), Point(4.2, 17, 6.4)), 5); }},
                0.25F, 0.25F);
}

TEST_CASE_METHOD(Rig, "a surface displaced by rough noise gives the true depth", "[rules][shapes]") {
    const char* noise = R"({"type": "perlin", "scale": 14, "octaves": 2})";
    constexpr int side = 125;
    constexpr double step = 0.4;
    const glm::ivec3 strides(1, side, side * side);
    std::vector<glm::vec4> lattice(std::size_t{side} * side * side);
    for (int index = 0; index < std::ssize(lattice); ++index)
        lattice[index] = {Point(index / strides % side - side / 2) * step, 0};
    const auto values = TreeTester(fieldRules(noise), assets).ask(lattice);
    const Solid solid = [&](Point p) {
        if (std::abs(ball(p, {}, 17)) > 6.5)
            return ball(p, {}, 17);
        const Point at = p / step + (side - 1) / 2.0;
        double field = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::ivec3 node = glm::ivec3(at) + (corner >> glm::ivec3(0, 1, 2) & 1);
            const Point weight = 1.0 - glm::abs(at - Point(node));
            field += weight.x * weight.y * weight.z * values[node.x + side * (node.y + side * node.z)].value;
        }
        return ball(p, {}, 11 + 12 * field);
    };
    const std::string json = fmt::format(
        R"({{"type": "displace", "amount": 12, "field": {}, "children": [{{"type": "sphere", "radius": 11}}]}})",
        noise);
    checkDepths(*this, {json.c_str(), solid}, 0.2F, 0.25F);
}

TEST_CASE_METHOD(Rig, "a tree that would take too long for one point is refused", "[rules][shapes]") {
    const auto buildNested = [&](int depth) {
        std::string shape = R"({"type": "plane", "position": [0, -99, 0]})";
        for (int level = 0; level < depth; ++level)
            shape = fmt::format(R"({{"type": "repeat", "spacing": [4, 4, 4], "children": [{}]}})", shape);
        ContainerMap().update(layersOf(containerRules(shape)).front(), assets);
    };
    CHECK_THROWS_WITH(buildNested(5), ContainsSubstring("nested 5 deep"));
    if (test::driverCutsLoops())
        CHECK_THROWS_WITH(buildNested(4), ContainsSubstring("more steps for one point"));
}

TEST_CASE_METHOD(Rig, "no packed sphere pokes out, and many touch the surface", "[rules][shapes]") {
    const auto balls = packedBalls(containerRules(R"({"type": "subtract", "smooth": 6, "children": [
        {"type": "sphere", "radius": 22}, {"type": "sphere", "radius": 14, "position": [12, 8, 0]}]})"));
    const Solid solid = [](Point p) { return -blended(-ball(p, {}, 22), ball(p, {12, 8, 0}, 14), 6); };
    const auto surface = surfaceSamples(solid);
    int touching = 0;
    for (const glm::vec4 sphere : balls) {
        const float gap = distanceToNearest(sphere, surface) - sphere.w;
        REQUIRE(solid(glm::vec3(sphere)) < 0);
        REQUIRE(gap > -0.25F);
        touching += gap < 0.2F ? 1 : 0;
    }
    CHECK(touching > std::ssize(balls) / 5);
}

TEST_CASE_METHOD(Rig, "a finger 4 voxels thick gets spheres along its length", "[rules][shapes]") {
    const auto balls = packedBalls(containerRules(R"({"type": "twist", "rate": 3, "children": [
        {"type": "capsule", "radius": 2, "height": 40, "position": [8, 0, 0]}]})"));
    CHECK(balls.size() >= 6);
}

TEST_CASE_METHOD(Rig, "the container's map is true near the surface, safe away from it, and knows the volume",
                 "[rules][shapes]") {
    ContainerMap map;
    Rules rules = smallRules(R"("seed": 1)");
    map.update(layersOf(rules).front(), assets);
    CHECK(map.measure() == blockEdge * blockEdge * blockEdge);

    rules = containerRules(R"({"type": "sphere", "radius": 20, "position": [24, 0, 0]})");
    map.update(layersOf(rules).front(), assets);
    CHECK(map.measure() == Approx(2 * pi / 3 * 8000).epsilon(0.003));
    const auto generation = map.generation();
    rules.container.held.front().name = "renamed";
    map.update(layersOf(rules).front(), assets);
    CHECK(map.generation() == generation);

    gpu::Program program({"map.comp.glsl", {}, {{"map.comp.glsl", R"(
#include "shapes/container_map.glsl"
        layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"
        layout(std430) buffer Balls { vec4 balls[]; };
        void main() {
            vec4 ball = balls[invocationIndex()];
            balls[invocationIndex()].xy = vec2(containerMapDistance(ball.xyz), containerMapDepthBound(ball.xyz, ball.w));
        })"}}});
    const auto balls = randomBalls(2048, blockEdge, 5, 2);
    const gpu::Buffer buffer("a test", balls);
    map.bind(program);
    program.bind("Balls", buffer).run(balls.size());
    const auto answers = buffer.read<glm::vec4>(balls.size());
    for (std::size_t index = 0; index < balls.size(); ++index) {
        const double truth = ball(glm::vec3(balls[index]), {24, 0, 0}, 20);
        const double distance = answers[index].x;
        if (std::abs(truth) < 1)
            REQUIRE(distance == Approx(truth).margin(0.1));
        else
            REQUIRE((distance / truth > 0.15 && std::abs(distance) < std::abs(truth) + 0.3));
        REQUIRE(answers[index].y >= 2 - truth);
        REQUIRE((truth < 12 || answers[index].y < 0));
    }
}

TEST_CASE_METHOD(Rig, "changing a number changes the container, and compiles nothing", "[rules][shapes]") {
    ContainerMap map;
    const auto build = [&](int smooth) {
        const Rules rules = containerRules(fmt::format(R"({{"type": "union", "smooth": {}, "children": [
            {{"type": "sphere", "radius": 9, "position": [9, 0, 0]}}, {{"type": "sphere", "radius": 9, "position": [-9, 0, 0]}}]}})",
                                                       smooth));
        map.update(layersOf(rules).front(), assets);
        const NamedTree trees[] = {{"shape", NodeKind::Shape, rules.container.active()}};
        return TreeProgram(trees, gridOf(rules), assets).glsl();
    };
    const std::string sharp = build(0);
    const double sharpVolume = map.measure();
    const auto compiled = gpu::Program::compileCount();
    CHECK(build(8) == sharp);
    CHECK(map.measure() > 1.05 * sharpVolume);
    CHECK(gpu::Program::compileCount() == compiled);

    build(9);
    const auto memory = gpu::Context::current().memoryInUse();
    for (int smooth = 1; smooth < 10; ++smooth)
        build(smooth);
    CHECK(gpu::Context::current().memoryInUse() < 2 * memory);
}
