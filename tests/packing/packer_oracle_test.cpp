// The packer against a plain loop over the darts.
#include "tests/support/catch.hpp"

#include "packing/darts/schedule.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/spheres/seed.hpp"
#include "tests/support/packing_checks.hpp"

#include <glm/geometric.hpp>

#include <random>

using namespace orbfill;
using namespace orbfill::test;

namespace {

/// The scenes here use only gradients and spheres, which the oracle works out for itself.
double gradientAt(const OptionalNode& field, glm::dvec3 point) {
    if (field.active() == nullptr)
        return 1;
    const glm::dvec3 from = field.active()->get<glm::vec3>("from");
    const glm::dvec3 along = glm::dvec3(field.active()->get<glm::vec3>("to")) - from;
    return std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0, 1.0);
}

double radiusByTheRules(std::uint32_t seed, glm::dvec3 centre, std::span<const Ball> earlier, const Rules& rules) {
    const double random = oracleHash(seed, 4) / 4294967296.0;
    const double share = gradientAt(rules.radius.field, centre) * (1 - rules.radius.variation * random);
    const double wanted = rules.radius.min + share * (rules.radius.max - rules.radius.min);
    double room = bruteForceRoom(centre, earlier, rules);
    if (const Node* ball = rules.container.active())
        room = std::min(room, ball->get<float>("radius") - glm::distance(centre, glm::dvec3(ball->transform.position)));
    return std::min(wanted, rules.radius.fraction * room);
}

/// Throws the darts one at a time in double precision. Where a dart is within rounding of being dropped either answer
/// is right, so the loop carries on from the packer's spheres rather than its own.
void requirePlainLoopGives(const Packed& packed, const Rules& rules) {
    const Grid grid = packed.packing.grid;
    const double tolerance = 1e-3 * grid.voxel;
    const std::vector<Ball> balls = ballsOf(packed.packing);
    const std::vector<DartStage> stages = planDarts(layersOf(rules).front(), 0).stages;
    auto stage = stages.begin();
    std::size_t placed = rules.pinned.size();
    for (std::uint32_t dart = 0; dart < packed.status.darts; ++dart) {
        while (dart >= stage->endDart)
            ++stage;
        const std::uint32_t seed = seedOfDart(dart, rules.seed);
        const glm::dvec3 centre = oracleCentre(seed, grid);
        const double radius = radiusByTheRules(seed, centre, std::span(balls).first(placed), rules);
        const double overMask = rules.mask.field.active() ? gradientAt(rules.mask.field, centre) - rules.mask.above : 1;
        const bool landed = placed < balls.size() && packed.packing.spheres[placed].seed == seed;
        REQUIRE((!landed || glm::distance(balls[placed].centre, centre) < 1e-9));
        // A dart that wants exactly the least radius must land too, so its room is judged apart from its wish.
        const bool wantsLeast = radius == stage->leastRadius;
        const bool mustLand =
            overMask > 1e-5 && (radius > stage->leastRadius + tolerance ||
                                (wantsLeast && rules.container.active() == nullptr &&
                                 rules.radius.fraction * bruteForceRoom(centre, std::span(balls).first(placed), rules) >
                                     radius + tolerance));
        const bool mayLand = overMask > -1e-5 && radius > stage->leastRadius - tolerance;
        if (landed ? !mayLand || std::abs(balls[placed].radius - radius) > tolerance : mustLand)
            FAIL("dart " << dart << " should get " << radius << ", but got " << (landed ? balls[placed].radius : 0));
        placed += landed ? 1 : 0;
    }
    REQUIRE(placed == balls.size());
}

Rules randomRules(std::uint32_t trial) {
    std::mt19937 random(trial);
    const auto between = [&random](double low, double high) {
        return low + (high - low) * static_cast<double>(random()) / 4294967296.0;
    };
    const auto sometimes = [&between](double chance) { return between(0, 1) < chance; };
    const double unit = std::pow(10, between(-2, 2));
    const auto gradient = [&] {
        const double reach = between(5, 20) * unit;
        return fmt::format(R"({{"type": "gradient", "from": [{0}, {1}, 0], "to": [{2}, 0, {1}]}})", -reach, unit,
                           reach);
    };

    std::string json = fmt::format(R"({{"seed": {}, "darts": {:.0f}, "size": [{}, {}, {}])", random(),
                                   between(5e3, 1.5e5), between(20, 70) * unit, between(12, 30) * unit, 24 * unit);
    json += fmt::format(R"(, "radius": {{"min": {}, "max": {})", 1.5 * unit,
                        (trial % 5 == 0 ? 1.5 : between(2, 25)) * unit);
    json += sometimes(0.4) ? fmt::format(R"(, "field": {})", gradient()) : "";
    json += sometimes(0.3) ? fmt::format(R"(, "variation": {})", between(0, 1)) : "";
    json += sometimes(0.3) ? fmt::format(R"(, "fraction": {}}})", between(0.4, 1)) : "}";
    json += sometimes(0.3) ? fmt::format(R"(, "gap": {})", between(0, 4) * unit) : "";
    json += sometimes(0.3) ? fmt::format(R"(, "voxel": {})", between(0.2, 1) * unit) : "";
    json +=
        sometimes(0.3) ? fmt::format(R"(, "mask": {{"field": {}, "above": {}}})", gradient(), between(0.2, 0.7)) : "";
    json += sometimes(0.3) ? fmt::format(R"(, "container": {{"type": "sphere", "radius": {}}})", between(9, 20) * unit)
                           : "";
    json += sometimes(0.35) ? R"(, "order": "largest-first"})" : "}";
    return parseScene(json).rules;
}

} // namespace

TEST_CASE("random scenes pack as a plain loop would, whatever the batch size", "[packer]") {
    const std::uint32_t trial = GENERATE(range(0U, 24U));
    const Rules rules = randomRules(trial);
    INFO(formatScene({rules}));
    const Packed packed = packToEnd(rules);
    REQUIRE(packed.status.darts == planDarts(layersOf(rules).front(), 0).darts());
    REQUIRE(packed.status.spheres > 3);
    requirePlainLoopGives(packed, rules);
    CHECK(packToEnd(rules, 997 << trial % 4).packing == packed.packing);
}

TEST_CASE("swept passes and finely shut parts lose no dart", "[packer]") {
    const char* json = GENERATE(
        R"({"size": [30, 16, 14], "darts": 6500000, "radius": {"min": 1.5, "max": 5}})",
        R"({"size": [30, 16, 14], "darts": 9000000, "radius": {"min": 1.5, "max": 2}, "order": "largest-first"})",
        R"({"size": [24, 24, 24], "darts": 6500000, "gap": 0.4, "radius": {"min": 1.5, "max": 5, "fraction": 0.9},
            "container": {"type": "sphere", "radius": 13},
            "mask": {"field": {"type": "gradient", "from": [-9, -2, 0], "to": [9, 2, 0]}, "above": 0.45}})");
    const Rules rules = parseScene(json).rules;
    requirePlainLoopGives(packToEnd(rules), rules);
}

TEST_CASE("huge and tiny spheres pack together as a plain loop would", "[packer]") {
    const char* order = GENERATE("random", "largest-first");
    const Rules rules = parseScene(fmt::format(R"({{"size": [420, 420, 420], "darts": 4000, "order": "{}",
        "radius": {{"min": 1.5, "max": 300}}}})",
                                               order))
                            .rules;
    requirePlainLoopGives(packToEnd(rules), rules);
}

TEST_CASE("darts pack around pins as a plain loop would", "[packer]") {
    Rules rules = parseScene(R"({"size": [60, 40, 40], "darts": 60000, "radius": {"min": 1.5, "max": 12}})").rules;
    rules.order = GENERATE(Order::Random, Order::LargestFirst);
    rules.radius.fraction = GENERATE(1.0F, 0.3F);
    rules.pinned.push_back({.position = {12, 0, 0}, .radius = 15});
    for (int i = 0; i < 81; ++i)
        rules.pinned.push_back({.position = glm::vec3(-20, i / 9 * 4 - 16, i % 9 * 4 - 16), .radius = 1.9F});
    const Packed packed = packToEnd(rules);
    CHECK(packed.packing.spheres.front().radius > 14);
    requirePlainLoopGives(packed, rules);
}

TEST_CASE("darts in a wrapped block pack as a plain loop would", "[packer][wrap]") {
    Rules rules =
        parseScene(R"({"size": [41, 30, 22], "darts": 90000, "gap": 0.2, "radius": {"min": 1.5, "max": 9}})").rules;
    rules.wrap = GENERATE(glm::bvec3(true), glm::bvec3(true, false, false), glm::bvec3(false, true, true));
    rules.order = GENERATE(Order::Random, Order::LargestFirst);
    rules.pinned.push_back({.position = glm::vec3(19, 14, 0) * glm::vec3(rules.wrap), .radius = 6});
    requirePlainLoopGives(packToEnd(rules), rules);
}

TEST_CASE("one dart a batch gives the same spheres", "[packer]") {
    const Rules rules = parseScene(R"({"size": [30, 30, 30], "darts": 400, "radius": {"min": 1.5, "max": 6}})").rules;
    CHECK(packToEnd(rules, 1).packing == packToEnd(rules).packing);
}
