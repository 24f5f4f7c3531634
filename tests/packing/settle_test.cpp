// Settled packings against brute force in double precision, and against published figures.
#include "tests/support/catch.hpp"

#include "packing/scene/scene_json.hpp"
#include "packing/spheres/audit.hpp"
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

Rules equalSpheres(const Overrides& overrides, const std::filesystem::path& folder = {}) {
    return parseScene(R"({"size": [30, 30, 30], "settle": "tight", "radius": {"min": 1.5, "max": 1.5}})", folder,
                      overrides)
        .rules;
}

/// Checks what every packing promises, but for the container.
std::vector<Ball> checkedBalls(const Packed& packed, const Rules& rules) {
    std::vector<Ball> balls = ballsOf(packed.packing);
    CHECK(worstIntrusion(packed.packing, rules) < 0.001);
    CHECK(packed.status.spheres == balls.size());
    std::set<std::uint32_t> seeds;
    for (const Sphere& sphere : packed.packing.spheres)
        seeds.insert(sphere.seed);
    CHECK(seeds.size() == balls.size());
    int wrong = 0;
    for (std::size_t index = 0; index < balls.size(); ++index) {
        const glm::vec3 centre = balls[index].centre;
        const auto radius = static_cast<float>(balls[index].radius);
        wrong += index < rules.pinned.size()
                     ? centre != rules.pinned[index].position || radius != rules.pinned[index].radius
                     : radius < rules.radius.min * 0.999999F || radius > rules.radius.max * 1.000001F;
        wrong += glm::any(glm::greaterThan(glm::abs(centre), 0.500001F * rules.size));
    }
    CHECK(wrong == 0);
    return balls;
}

/// How far a point is from a wall, and the direction away from it.
using Wall = std::function<std::pair<double, glm::dvec3>(glm::dvec3)>;

std::vector<Wall> boxWalls(glm::dvec3 low, glm::dvec3 high, glm::bvec3 open = {}) {
    std::vector<Wall> walls;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 along = glm::dmat3(1)[axis];
        if (open[axis])
            continue;
        walls.emplace_back([=](glm::dvec3 point) { return std::pair(point[axis] - low[axis], along); });
        walls.emplace_back([=](glm::dvec3 point) { return std::pair(high[axis] - point[axis], -along); });
    }
    return walls;
}

Wall roundWall(double radius, glm::dvec3 axes) {
    return
        [=](glm::dvec3 point) { return std::pair(radius - glm::length(point * axes), -glm::normalize(point * axes)); };
}

/// Adds the walls that touch each sphere, and checks that none cuts it.
std::vector<Directions> pushesWithWalls(std::span<const Ball> balls, const Rules& rules, const std::vector<Wall>& walls,
                                        double share = 0.01) {
    std::vector<Directions> pushes = pushesOn(balls, rules, share);
    double deepest = 0;
    for (std::size_t index = 0; index < balls.size(); ++index)
        for (const Wall& wall : walls) {
            const auto [distance, away] = wall(balls[index].centre);
            deepest = std::max(deepest, balls[index].radius - distance);
            if (distance < (1 + share) * balls[index].radius)
                pushes[index].push_back(away);
        }
    CHECK(deepest < 0.001 * gridOf(rules).voxel);
    return pushes;
}

double shareWith(std::span<const Directions> pushes, const std::function<bool(const Directions&)>& holds) {
    return static_cast<double>(std::ranges::count_if(pushes, holds)) / static_cast<double>(pushes.size());
}

Rules randomRules(std::uint32_t trial) {
    std::mt19937 random(trial);
    const auto between = [&random](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    const double unit = std::pow(10, between(-2, 2));
    Overrides overrides{fmt::format("size=[{},{},{}]", between(14, 40) * unit, between(14, 30) * unit, 24 * unit),
                        fmt::format("seed={}", trial), fmt::format("radius.min={}", 1.5 * unit),
                        fmt::format("radius.max={}", (trial % 4 == 0 ? 1.5 : between(2, 9)) * unit),
                        trial % 3 == 0   ? "settle=gravity"
                        : trial % 3 == 1 ? "order=random"
                                         : "order=largest-first"};
    const std::string gradient =
        fmt::format(R"({{"type": "gradient", "from": [{}, 0, 0], "to": [{}, 0, 0]}})", -12 * unit, 12 * unit);
    for (const std::string& change :
         Overrides{"radius.variation=0.8", "radius.field=" + gradient, fmt::format("gap={}", between(0, 1.5) * unit),
                   fmt::format("voxel={}", between(0.3, 1) * unit), "count=60",
                   trial % 3 == 0 ? "wrap=[true,false,true]" : "wrap=[true,true,false]",
                   fmt::format(R"(mask={{"field": {}, "above": 0.4}})", gradient),
                   fmt::format(R"(container={{"type": "sphere", "radius": {}}})", between(10, 16) * unit),
                   fmt::format(R"(pinned=[{{"position": [{}, 0, 0], "radius": {}}}])", unit, between(1.5, 6) * unit)})
        if (between(0, 1) < 0.3)
            overrides.push_back(change);
    return equalSpheres(overrides);
}

} // namespace

TEST_CASE("random scenes keep every promise as they settle, however the work is cut up", "[settle]") {
    const std::uint32_t trial = GENERATE(range(0U, 30U));
    const Rules rules = randomRules(trial);
    CAPTURE(trial);
    const Packed packed = packToEnd(rules);
    const std::vector<Ball> balls = checkedBalls(packed, rules);
    REQUIRE(balls.size() > 5);
    if (const Node* ball = rules.container.active())
        pushesWithWalls(balls, rules, {roundWall(ball->get<float>("radius"), glm::dvec3(1))});
    if (const Node* mask = rules.mask.field.active(); mask != nullptr && !rules.wrap.x)
        for (const Ball& ball : std::span(balls).subspan(rules.pinned.size()))
            REQUIRE(ball.centre.x > -0.2001 * mask->get<glm::vec3>("to").x);

    static auto* assets = new Assets;
    static auto* watched = new Evaluator(*assets, Evaluator::Watched::Yes);
    for (watched->start(rules); watched->step(Seconds(0));) {
    }
    CHECK(watched->spheres().download() == packed.packing);
    for (const SphereSet& moment : watched->replay().moments())
        REQUIRE(worstIntrusion(moment.download(), rules) < 0.001);
}

// Random close packing fills 0.64 with about 6 contacts (Scott and Kilgour, 1969; Bernal and Mason, 1960).
TEST_CASE("equal spheres jam at random close packing, and make no crystals", "[settle]") {
    const Rules rules = equalSpheres({"size=[48,48,48]", "wrap=[true,true,true]"});
    const Packed packed = packToEnd(rules);
    const std::vector<Ball> balls = checkedBalls(packed, rules);
    CHECK(packed.status.stop == Stop::Settled);
    CHECK(packed.status.fill == Approx(static_cast<double>(balls.size()) * sphereVolume(1.5) / (48 * 48 * 48)));
    CHECK(packed.status.fill == Approx(0.641).margin(0.006));
    CHECK(std::ranges::count(balls, 1.5, &Ball::radius) == std::ssize(balls));
    const double contacts = meanCount(pushesOn(balls, rules));
    CHECK(contacts == Approx(6.1).margin(0.4));
    CHECK(audit(packed.packing).contacts.value_or(0) == Approx(contacts));

    // A crystal shows in the bonds of a whole region, and a nucleus in those of a sphere's neighbourhood (Lechner and
    // Dellago, 2008).
    const std::vector<Directions> bonds = pushesOn(balls, rules, 0.4);
    Directions some;
    int ordered = 0;
    for (std::size_t index = 0; index < balls.size(); index += 10) {
        some.insert(some.end(), bonds[index].begin(), bonds[index].end());
        Directions around;
        for (std::size_t other = 0; other < balls.size(); ++other)
            if (glm::length(offsetBetween(balls[index].centre, balls[other].centre, rules)) < 3.6)
                around.insert(around.end(), bonds[other].begin(), bonds[other].end());
        ordered += bondOrder(around) > 0.4;
    }
    CHECK(bondOrder(some) < 0.05);
    CHECK(ordered <= 3); // of 500
    Directions faceCentred;
    for (int corner = 0; corner < 27; ++corner)
        if (const glm::ivec3 step = glm::ivec3(corner % 3, corner / 3 % 3, corner / 9) - 1;
            glm::dot(glm::vec3(step), glm::vec3(step)) == 2)
            faceCentred.push_back(glm::normalize(glm::dvec3(step)));
    CHECK(bondOrder(faceCentred) == Approx(0.5745).margin(1e-4));
}

TEST_CASE("equal spheres touch in a curved or a thin container too", "[settle]") {
    const auto [container, fewest] = GENERATE(table<std::string, double>(
        {{R"({"type": "torus", "major": 16, "minor": 8})", 4},
         {R"({"type": "octahedron", "radius": 24})", 1},
         {R"({"type": "shell", "thickness": 4.5, "children": [{"type": "sphere", "radius": 22}]})", 3}}));
    const Rules rules = equalSpheres({"size=[50,50,50]", "container=" + container});
    CHECK(meanCount(pushesOn(checkedBalls(packToEnd(rules), rules), rules)) > fewest);
}

TEST_CASE("spheres that only just fit go in", "[settle]") {
    const auto [size, radius, fewest] = GENERATE(table<std::string, double, std::uint32_t>({{"[83,30,30]", 15, 2},
                                                                                            {"[90,30,30]", 14, 3},
                                                                                            {"[10,10,10]", 0.5, 1000},
                                                                                            {"[30,30,30]", 15, 1},
                                                                                            {"[60,30,30]", 15, 2}}));
    const int seed = GENERATE(1, 2, 3);
    CAPTURE(size, seed);
    const Rules rules = equalSpheres(
        {"size=" + size, fmt::format("radius={{\"min\": {0}, \"max\": {0}}}", radius), fmt::format("seed={}", seed)});
    CHECK(checkedBalls(packToEnd(rules), rules).size() >= fewest);
}

TEST_CASE("a count that fits is met exactly, and one that does not says so", "[settle]") {
    const Rules rules =
        equalSpheres({GENERATE("count=1", "count=300", "count=1050"), GENERATE("settle=tight", "settle=gravity")});
    const Packed packed = packToEnd(rules);
    CHECK(checkedBalls(packed, rules).size() == rules.count);
    CHECK(packed.status.stop == Stop::CountReached);

    Rules tooMany = rules;
    tooMany.count = 5000;
    if (rules.count == 1U) {
        const Packed full = packToEnd(tooMany);
        CHECK(checkedBalls(full, tooMany).size() > 1050);
        CHECK_THAT(explainStop(full.status, tooMany).text(),
                   ContainsSubstring("of the 5,000") && ContainsSubstring("no more room"));
    }
}

TEST_CASE("any count or fill short of the most that fits is met", "[settle]") {
    Rules rules = equalSpheres({"size=[40,40,40]", "radius.max=8"});
    const PackStatus most = packToEnd(rules).status;
    CHECK(most.fill > 0.62);
    rules.count = most.spheres - 5;
    CHECK(checkedBalls(packToEnd(rules), rules).size() == rules.count);
    rules.count.reset();
    rules.fill = most.fill - 0.002;
    const PackStatus filled = packToEnd(rules).status;
    CHECK(filled.stop == Stop::FillReached);
    CHECK(filled.fill == Approx(*rules.fill).margin(0.001));
}

TEST_CASE("unequal spheres end up touching, whatever their ratio", "[settle]") {
    const Rules rules = equalSpheres({"size=[48,48,48]", GENERATE("radius.max=3", "radius.max=15", "radius.max=300")});
    const Packed packed = packToEnd(rules);
    CHECK(meanCount(pushesOn(checkedBalls(packed, rules), rules)) > 4.5);
    CHECK(packed.status.fill > 0.61);
}

TEST_CASE("tight sizes follow a field", "[settle]") {
    const Rules rules = equalSpheres({"size=[90,30,30]", "radius.max=4",
                                      R"(radius.field={"type": "gradient", "from": [-45, 0, 0], "to": [45, 0, 0]})"});
    const Packed packed = packToEnd(rules);
    const std::vector<Ball> balls = checkedBalls(packed, rules);
    CHECK(packed.status.fill > 0.58);
    double farthestOver = -1;
    for (const Ball& ball : balls)
        farthestOver = std::max(farthestOver, ball.radius - (2.75 + ball.centre.x / 36));
    CHECK(farthestOver == Approx(0.05).margin(0.2)); // it has moved since it was thrown
    CHECK(std::ranges::max(balls, {}, &Ball::radius).radius > 3.5);
}

TEST_CASE("tight and largest first, each sphere touches four things", "[settle]") {
    const Rules rules = equalSpheres({"size=[150,120,64]", "radius.max=15", "order=largest-first"});
    const Packed packed = packToEnd(rules);
    const std::vector<Ball> balls = checkedBalls(packed, rules);
    const auto pushes = pushesWithWalls(balls, rules, boxWalls({-75, -60, -32}, {75, 60, 32}));
    CHECK(packed.status.fill > 0.80);
    CHECK(shareWith(pushes, [](const Directions& each) { return each.size() >= 4; }) > 0.95);
}

TEST_CASE("radii 200 times apart settle together", "[settle]") {
    const Rules rules = equalSpheres({"size=[620,620,620]", "radius.max=300", "count=3000",
                                      GENERATE("order=random", "order=largest-first", "settle=gravity"),
                                      R"(container={"type": "sphere", "radius": 310})",
                                      R"(pinned=[{"position": [0, 0, 0], "radius": 300}])"});
    const std::vector<Ball> balls = checkedBalls(packToEnd(rules), rules);
    CHECK(balls.size() == 3000);
    pushesWithWalls(balls, rules, {roundWall(310, glm::dvec3(1))});
}

TEST_CASE("fallen spheres rest on the container or on each other", "[settle]") {
    const ScratchFolder folder;
    folder.write("tray.obj", asObj(boxTriangles({-16, -21, -14}, {15, 22, 17})));
    std::vector<Wall> jar = boxWalls(glm::dvec3(-22), glm::dvec3(22), {true, false, true});
    jar.push_back(roundWall(17, {1, 0, 1}));
    const std::pair<Overrides, std::vector<Wall>> cases[] = {
        {{}, boxWalls({-18, -23, -18}, {18, 23, 18})},
        {{"radius.max=3", "radius.variation=1", "count=400"}, boxWalls({-18, -23, -18}, {18, 23, 18})},
        {{"wrap=[true,false,true]"}, boxWalls({-18, -23, -18}, {18, 23, 18}, {true, false, true})},
        {{R"(container={"type": "cylinder", "radius": 17, "height": 44})"}, jar},
        {{R"(container={"type": "sphere", "radius": 18})", "count=500"}, {roundWall(18, glm::dvec3(1))}},
        {{R"(container={"type": "mesh", "path": "tray.obj"})"}, boxWalls({-16, -21, -14}, {15, 22, 17})}};
    for (const auto& [changes, walls] : cases) {
        CAPTURE(changes);
        Overrides overrides{"size=[36,46,36]", "settle=gravity", "count=800"};
        overrides.insert(overrides.end(), changes.begin(), changes.end());
        const Rules rules = equalSpheres(overrides, folder.path());
        const std::vector<Ball> balls = checkedBalls(packToEnd(rules), rules);
        CHECK(balls.size() == rules.count);
        // In the creases of a mesh spheres keep a little farther off, and one or two may still rattle.
        const bool inMesh = !changes.empty() && changes.front().find("mesh") != std::string::npos;
        const auto pushes = pushesWithWalls(balls, rules, walls, inMesh ? 0.04 : 0.02);
        const auto isHeldUp = [](const Directions& each) {
            return std::ranges::any_of(each, [](glm::dvec3 push) { return push.y > 0; });
        };
        CHECK(shareWith(pushes, isHeldUp) >= (inMesh ? 0.995 : 1));
        CHECK(shareWith(pushes, [](const Directions& each) { return unborneWeight(each) < 0.1; }) > 0.98);
    }
}

TEST_CASE("gravity in a block with no floor is refused", "[settle]") {
    CHECK_THROWS_WITH(packToEnd(equalSpheres({"settle=gravity", "wrap=[false,true,false]"})),
                      ContainsSubstring("wrap") && ContainsSubstring("floor"));
}
