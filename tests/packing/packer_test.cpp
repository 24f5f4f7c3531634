#include "tests/support/catch.hpp"

#include "packing/base/thousands.hpp"
#include "packing/darts/schedule.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/packing_checks.hpp"

#include <glm/common.hpp>

#include <numbers>
#include <random>

using namespace orbfill;
using namespace orbfill::test;

namespace {

Rules smallBlock(const std::vector<std::string>& overrides = {}) {
    return parseScene(R"({"size": [48, 40, 32], "darts": 200000, "radius": {"min": 1.5, "max": 8}})", {}, overrides)
        .rules;
}

bool isPrefix(const Packing& shorter, const Packing& longer) {
    return shorter.spheres.size() <= longer.spheres.size() &&
           std::equal(shorter.spheres.begin(), shorter.spheres.end(), longer.spheres.begin());
}

double volumeOf(const Ball& ball) {
    return 4 * std::numbers::pi / 3 * std::pow(ball.radius, 3);
}

} // namespace

TEST_CASE("every step leaves the packing of the darts thrown so far", "[packer]") {
    const Rules rules = smallBlock();
    const Packed whole = packToEnd(rules);
    Assets assets;
    Evaluator evaluator(assets);
    evaluator.start(rules);
    int steps = 0;
    for (; evaluator.step(std::chrono::seconds(0)); ++steps) {
        REQUIRE(isPrefix(evaluator.spheres().download(), whole.packing));
        if (steps == 20) {
            Rules shorter = rules;
            shorter.darts.count = evaluator.status().darts;
            CHECK(evaluator.spheres().download() == packToEnd(shorter).packing);
        }
    }
    CHECK(steps > 20);
    CHECK(evaluator.spheres().download() == whole.packing);
    CHECK(evaluator.status().stop == Stop::DartsThrown);
    CHECK(evaluator.status().progress == 1);
}

TEST_CASE("another seed gives another packing", "[packer]") {
    CHECK(packToEnd(smallBlock({"seed=2"})).packing.spheres[0] != packToEnd(smallBlock()).packing.spheres[0]);
}

TEST_CASE("a count or a fill stops the packing at the sphere that reaches it", "[packer]") {
    const Packed whole = packToEnd(smallBlock());
    const Packed counted = packToEnd(smallBlock({"count=123"}));
    CHECK(counted.status.stop == Stop::CountReached);
    CHECK(counted.packing.spheres.size() == 123);
    CHECK(isPrefix(counted.packing, whole.packing));
    CHECK(packToEnd(smallBlock({fmt::format("darts={}", counted.status.darts - 1)})).status.spheres == 122);

    const Packed filled = packToEnd(smallBlock({"fill=0.4"}));
    CHECK(filled.status.stop == Stop::FillReached);
    CHECK(isPrefix(filled.packing, whole.packing));
    const std::vector<Ball> balls = ballsOf(filled.packing);
    double volume = 0;
    for (const Ball& ball : balls)
        volume += volumeOf(ball);
    constexpr double block = 48 * 40 * 32;
    CHECK(filled.status.fill == Approx(volume / block));
    CHECK(volume / block >= 0.4);
    CHECK((volume - volumeOf(balls.back())) / block < 0.4);
}

TEST_CASE("a packing that falls short says how far it got and what to change", "[packer]") {
    const auto explanation = [](const std::vector<std::string>& overrides) {
        return explainStop(packToEnd(smallBlock(overrides)).status, smallBlock(overrides)).text();
    };
    const std::uint32_t spheres = packToEnd(smallBlock()).status.spheres;
    CHECK_THAT(explanation({"count=99999"}),
               ContainsSubstring(fmt::format("{} of the 99,999 spheres", withThousands(spheres))) &&
                   ContainsSubstring("Raise darts"));
    CHECK_THAT(explanation({"count=99999", "darts=null"}),
               ContainsSubstring("settle to tight") && !ContainsSubstring("Raise darts"));
    CHECK_THAT(explanation({"radius.fraction=0.05"}), ContainsSubstring("raise radius.fraction"));
    CHECK_THAT(explanation({"fill=0.9"}), ContainsSubstring("of the 0.9") && ContainsSubstring("settle to tight"));
    CHECK_THAT(explanation({"size=[48,2.9,32]", "darts=all"}),
               ContainsSubstring("Nothing fits: the block is 2.9 thick"));
    CHECK_THAT(explanation({R"(container={"type": "sphere", "radius": 5, "position": [90, 0, 0]})", "darts=all"}),
               ContainsSubstring("Nothing fits") && ContainsSubstring("container"));
}

TEST_CASE("spheres keep apart and inside on a very long block", "[packer]") {
    const Rules rules = smallBlock({"size=[60000,5,4]", "darts=60000", "radius.max=2.5"});
    const Packed packed = packToEnd(rules);
    CHECK(packed.status.spheres > 3000);
    CHECK(worstIntrusion(packed.packing, rules) <= 0);
}

TEST_CASE("after every seed has been thrown, no seed has room", "[packer]") {
    const Rules rules = smallBlock({"size=[20,16,12]", "darts=all", "radius.max=4"});
    const Packed packed = packToEnd(rules);
    CHECK(packed.status.darts == 4294967295U);
    CHECK(worstIntrusion(packed.packing, rules) <= 0);

    const std::vector<Ball> balls = ballsOf(packed.packing);
    std::mt19937 random(3);
    double mostRoom = 0;
    for (int sample = 0; sample < 5000000; ++sample) {
        const glm::dvec3 centre = oracleCentre(static_cast<std::uint32_t>(random()), packed.packing.grid);
        mostRoom = std::max(mostRoom, bruteForceRoom(centre, balls, rules));
    }
    CHECK(mostRoom < 1.501);
    CHECK(mostRoom > 1.4);
}

// Zhang and Torquato, "Precise algorithm to generate random sequential addition of hard hyperspheres at saturation",
// 2013. The shortfall halves with 8 times the darts, so two runs extrapolate to the jam.
TEST_CASE("equal spheres jam at the known density", "[packer]") {
    const auto innerFill = [](std::uint32_t darts) {
        Rules rules = smallBlock({"size=[128,128,128]", "radius.min=2", "radius.max=2"});
        rules.darts.count = darts;
        double volume = 0;
        for (const Ball& ball : ballsOf(packToEnd(rules).packing))
            if (const glm::dvec3 away = glm::abs(ball.centre); std::max({away.x, away.y, away.z}) < 50)
                volume += volumeOf(ball);
        return volume / 1e6;
    };
    CHECK(2 * innerFill(1 << 26) - innerFill(1 << 23) == Approx(0.38413).margin(0.004));
}

TEST_CASE("largest-first lowers the least radius from max to min, and fills more", "[packer]") {
    const Rules rules = smallBlock({"order=largest-first"});
    const std::vector<DartStage> stages = planDarts(layersOf(rules).front(), 0).stages;
    CHECK(stages.front().leastRadius == 8);
    CHECK(stages.back().leastRadius == 1.5F);
    CHECK(stages.back().endDart == 200000);
    CHECK(std::is_sorted(stages.begin(), stages.end(),
                         [](DartStage a, DartStage b) { return a.leastRadius > b.leastRadius; }));
    CHECK(packToEnd(rules).status.fill > packToEnd(smallBlock()).status.fill + 0.05);
}

TEST_CASE("changing a number compiles nothing", "[packer]") {
    const std::string field = R"(radius.field={"type": "perlin", "scale": 20})";
    const Packed before = packToEnd(smallBlock({field}));
    const std::uint64_t compiled = gpu::Program::compileCount();
    const Packed after = packToEnd(smallBlock({field, "radius.field.scale=31", "radius.max=6", "size=[30,50,20]"}));
    CHECK(gpu::Program::compileCount() == compiled);
    CHECK(after.packing != before.packing);
}

TEST_CASE("a field too long for a driver's loops is an error, never a wrong packing", "[packer]") {
    std::string specks = R"({"type": "sphere", "radius": 0.01})";
    for (int speck = 1; speck < 400; ++speck)
        specks += fmt::format(R"(, {{"type": "sphere", "radius": 0.01, "position": [{}, {}, {}]}})",
                              1.1 * std::sin(speck), 1.1 * std::sin(speck * 1.7), 1.1 * std::sin(speck * 2.9));
    const Rules rules =
        smallBlock({"darts=20", fmt::format(R"(radius.field={{"type": "worley", "scale": 20, "octaves": 8,
        "rotate": 1, "cell": {{"type": "union", "children": [{}]}}}})",
                                            specks)});
    if (driverCutsLoops()) // unchecked, Mesa 22 would give 2.0861
        CHECK_THROWS_WITH(packToEnd(rules), ContainsSubstring("more steps for one dart"));
    else
        CHECK(packToEnd(rules).packing.spheres.at(0).radius == Approx(2.08026).margin(1e-4));
}

TEST_CASE("a grid beyond the device is refused by name, and the packer can start again", "[packer]") {
    Rules huge = smallBlock();
    huge.size = glm::vec3(30000);
    CHECK_THROWS_WITH(packToEnd(huge), ContainsSubstring("size:") && ContainsSubstring("limit"));

    const std::uint64_t limit = gpu::device().memoryLimit;
    gpu::Context::current().limitMemory(1 << 20);
    CHECK_THROWS_WITH(packToEnd(smallBlock()), ContainsSubstring("1 MiB limit"));
    gpu::Context::current().limitMemory(limit);
    CHECK(packToEnd(smallBlock()).status.spheres > 100);
}
