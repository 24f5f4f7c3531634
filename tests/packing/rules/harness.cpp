#include "tests/packing/rules/harness.hpp"

#include "packing/scene/scene_json.hpp"
#include "tests/support/packing_checks.hpp"

#include <glm/geometric.hpp>

#include <array>

namespace orbfill::test {
namespace {

constexpr std::string_view testerShader = R"(
#include "tree.glsl"
layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"
layout(std430) buffer Balls {{ vec4 balls[]; }};
uniform uint count;
void main() {{
    if (invocationIndex() >= count)
        return;
    vec4 ball = balls[invocationIndex()];
    balls[invocationIndex()].xyz = vec3(tested(ball.xyz), {});
}})";

std::array<NamedTree, 1> testedTree(const Rules& rules) {
    if (const Node* shape = rules.container.active())
        return {{{"tested", NodeKind::Shape, shape}}};
    return {{{"tested", NodeKind::Field, rules.radius.field.active()}}};
}

glm::dvec3 bisect(const Solid& solid, glm::dvec3 inside, glm::dvec3 outside) {
    for (int step = 0; step < 12; ++step) {
        const glm::dvec3 middle = (inside + outside) / 2.0;
        (solid(middle) < 0 ? inside : outside) = middle;
    }
    return outside;
}

} // namespace

Rules smallRules(std::string_view json, const std::filesystem::path& folder) {
    return parseScene(fmt::format(R"({{"size": [{0}, {0}, {0}], "darts": 300000, {1}}})", blockEdge, json), folder)
        .rules;
}

std::vector<glm::vec4> packedBalls(const Rules& rules) {
    std::vector<glm::vec4> balls;
    for (const Ball& ball : ballsOf(packToEnd(rules).packing))
        balls.emplace_back(ball.centre, ball.radius);
    return balls;
}

std::vector<glm::vec4> randomBalls(std::size_t count, float edge, std::uint32_t seed, float reach) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> along(-edge / 2, edge / 2);
    std::vector<glm::vec4> balls(count);
    for (glm::vec4& ball : balls)
        ball = {along(random), along(random), along(random), reach};
    return balls;
}

TreeTester::TreeTester(const Rules& rules, Assets& assets)
    : isShape_(rules.container.active() != nullptr), tree_(testedTree(rules), gridOf(rules), assets) {
    const std::string text =
        fmt::format(testerShader, isShape_ ? "testedDepth(ball.xyz, 1e6), testedDepthBound(ball.xyz, ball.w)"
                                           : "testedRange(ball.xyz, ball.w)");
    program_.load({"tester.comp.glsl", {}, {{"tester.comp.glsl", text}, {"tree.glsl", tree_.glsl()}}});
}

std::vector<TreeTester::Answer> TreeTester::ask(const std::vector<glm::vec4>& balls) {
    const gpu::Buffer buffer("a test", balls);
    tree_.bind(program_);
    program_.bind("Balls", buffer).set("count", static_cast<std::uint32_t>(balls.size())).run(balls.size());
    return buffer.read<Answer>(balls.size());
}

int TreeTester::brokenBounds() {
    constexpr std::size_t ballCount = 2000;
    constexpr std::size_t pointsInBall = 8;
    std::vector<glm::vec4> balls = randomBalls(ballCount, blockEdge - 12, 8);
    std::vector<glm::vec4> points = randomBalls(ballCount * pointsInBall, 2, 7);
    for (std::size_t index = 0; index < points.size(); ++index) {
        glm::vec4& ball = balls[index % ballCount];
        ball.w = std::array{0.F, 0.2F, 0.87F, 3.5F, 11.F}[index % ballCount % 5];
        points[index] = {glm::vec3(ball) + glm::vec3(glm::normalize(points[index])) * ball.w, 0};
    }
    const auto bounds = ask(balls);
    const auto values = ask(points);
    int broken = 0;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Answer &ball = bounds[index % ballCount], &point = values[index];
        constexpr float rounding = 1e-6F;
        const bool held = isShape_ ? point.least <= std::max(ball.most, 0.F) + rounding
                                   : ball.least - rounding <= point.value && point.value <= ball.most + rounding;
        broken += held ? 0 : 1;
    }
    return broken;
}

std::vector<glm::vec3> surfaceSamples(const Solid& solid) {
    constexpr int side = 91;
    const auto pointAt = [](glm::ivec3 at) {
        return (glm::dvec3(at) / (side - 1.0) - 0.5) * double{blockEdge} + 0.013;
    };
    const glm::ivec3 strides(1, side, side * side);
    std::vector<bool> inside;
    std::vector<glm::vec3> samples;
    for (int index = 0; index < side * side * side; ++index) {
        const glm::ivec3 at = index / strides % side;
        inside.push_back(solid(pointAt(at)) < 0);
        for (int axis = 0; axis < 3; ++axis) {
            if (at[axis] == 0 || inside[index - strides[axis]] == inside.back())
                continue;
            glm::ivec3 before = at;
            --before[axis];
            samples.emplace_back(inside.back() ? bisect(solid, pointAt(at), pointAt(before))
                                               : bisect(solid, pointAt(before), pointAt(at)));
        }
    }
    return samples;
}

float distanceToNearest(glm::vec3 point, const std::vector<glm::vec3>& samples) {
    float nearest = INFINITY;
    for (const glm::vec3& at : samples)
        nearest = std::min(nearest, glm::dot(at - point, at - point));
    return std::sqrt(nearest);
}

} // namespace orbfill::test
