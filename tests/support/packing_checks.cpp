#include "tests/support/packing_checks.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace orbfill::test {

Packed packToEnd(const Rules& rules, std::uint32_t batchLimit) {
    // Never destroyed: the GL context is gone by the time statics are.
    static auto* assets = new Assets;
    static auto* evaluator = new Evaluator(*assets);
    evaluator->limitBatch(batchLimit);
    evaluator->start(rules);
    evaluator->run();
    return {evaluator->spheres().download(), evaluator->status()};
}

bool driverCutsLoops() {
    gpu::Program program({"probe.comp.glsl", {}, {{"probe.comp.glsl", R"(
        layout(local_size_x = 1) in;
        layout(std430) buffer Count { uint turns; };
        uniform uint wanted;
        void main() { for (uint turn = 0u; turn < wanted; ++turn) atomicAdd(turns, 1u); })"}}});
    constexpr std::uint32_t wanted = 200000;
    const gpu::Buffer count("a test", std::vector{0U});
    program.bind("Count", count).set("wanted", wanted).run(1);
    return count.readOne<std::uint32_t>() != wanted;
}

std::uint32_t oracleHash(std::uint32_t value, int times) {
    for (; times > 0; --times) {
        value = value ^ 61 ^ value >> 16;
        value += value << 3;
        value ^= value >> 4;
        value *= 668265261;
        value ^= value >> 15;
    }
    return value;
}

glm::dvec3 oracleCentre(std::uint32_t seed, const Grid& grid) {
    const glm::dvec3 unit = glm::dvec3(oracleHash(seed, 1), oracleHash(seed, 2), oracleHash(seed, 3)) / 4294967296.0;
    return (unit - 0.5) * glm::dvec3(grid.extent - 10) * double{grid.voxel};
}

std::vector<Ball> ballsOf(const Packing& packing) {
    std::vector<Ball> balls;
    balls.reserve(packing.spheres.size());
    for (const Sphere& sphere : packing.spheres)
        balls.push_back({packing.grid.toWorld(sphere.centre), sphere.radius * packing.grid.voxel});
    return balls;
}

glm::dvec3 offsetBetween(glm::dvec3 from, glm::dvec3 to, const Rules& rules) {
    glm::dvec3 offset = to - from;
    for (int axis = 0; axis < 3; ++axis)
        if (rules.wrap[axis] && std::abs(offset[axis]) > 0.5 * rules.size[axis])
            offset[axis] -= std::copysign(rules.size[axis], offset[axis]);
    return offset;
}

double bruteForceRoom(glm::dvec3 point, std::span<const Ball> balls, const Rules& rules) {
    const glm::dvec3 toWalls =
        0.5 * glm::dvec3(rules.size) - glm::mix(glm::abs(point), glm::dvec3(0.5 * rules.gap), rules.wrap);
    double room = std::min({toWalls.x, toWalls.y, toWalls.z});
    for (const Ball& ball : balls) {
        const glm::dvec3 offset = offsetBetween(ball.centre, point, rules);
        const double reach = std::max(room, 0.0) + ball.radius + rules.gap;
        if (glm::dot(offset, offset) < reach * reach)
            room = std::min(room, glm::length(offset) - ball.radius - rules.gap);
        if (room <= 0)
            break;
    }
    return room;
}

double worstIntrusion(const Packing& packing, const Rules& rules) {
    const std::vector<Ball> balls = ballsOf(packing);
    double worst = -1;
    for (std::size_t i = 0; i < balls.size(); ++i)
        worst = std::max(worst, balls[i].radius - bruteForceRoom(balls[i].centre, std::span(balls).first(i), rules));
    return worst / packing.grid.voxel;
}

} // namespace orbfill::test
