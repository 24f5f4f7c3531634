#include "tests/support/catch.hpp"

#include "packing/scene/scene_json.hpp"
#include "tests/packing/rules/harness.hpp"
#include "tests/support/png_files.hpp"

#include <glm/glm.hpp>
#include <stb_image_write.h>

using namespace orbfill;
using namespace orbfill::test;

namespace {

/// The steepest slope between points that are close together. A seam shows as a huge one.
float steepestSlope(TreeTester& tester) {
    constexpr float step = 0.05F;
    auto points = randomBalls(20000, blockEdge);
    const auto before = tester.ask(points);
    for (std::size_t index = 0; index < points.size(); ++index)
        points[index][static_cast<int>(index % 3)] += step;
    const auto after = tester.ask(points);
    float steepest = 0;
    for (std::size_t index = 0; index < points.size(); ++index)
        steepest = std::max(steepest, std::abs(after[index].value - before[index].value) / step);
    return steepest;
}

} // namespace

TEST_CASE_METHOD(Rig, "fields have the values that their definitions give, within their bounds", "[rules][fields]") {
    static constexpr auto unit = [](double value) { return std::clamp(value, 0.0, 1.0); };
    static constexpr auto x = [](Point p) { return unit((p.x + 10) / 30); };
    static constexpr auto r = [](Point p) { return unit(glm::distance(p, Point(0, 5, 0)) / 25); };
    const std::string rampX = R"({"type": "gradient", "from": [-10, 0, 0], "to": [20, 0, 0]})";
    const std::string radial = R"({"type": "radial", "position": [0, 5, 0], "radius": 25})";
    const auto joined = [&](std::string_view type, std::string_view more = "") {
        return fmt::format(R"({{"type": "{}", "children": [{}, {}]{}}})", type, radial, rampX, more);
    };
    const std::pair<std::string, double (*)(Point)> cases[] = {
        {joined("add"), [](Point p) { return unit(r(p) + x(p)); }},
        {joined("multiply"), [](Point p) { return r(p) * x(p); }},
        {joined("min"), [](Point p) { return std::min(r(p), x(p)); }},
        {joined("max"), [](Point p) { return std::max(r(p), x(p)); }},
        {joined("mix", R"(, "amount": 0.8, "field": )" + rampX),
         [](Point p) { return glm::mix(r(p), x(p), 0.8 * x(p)); }},
        {fmt::format(R"({{"type": "invert", "field": {}}})", joined("divide")),
         [](Point p) { return x(p) > 0 ? 1 - unit(r(p) / x(p)) : -1; }},
        {fmt::format(R"({{"type": "remap", "curve": [[0.2, 0.1], [0.5, 1], [0.75, 0]], "field": {}}})", rampX),
         [](Point p) { return x(p) < 0.5 ? 0.1 + 0.9 * unit((x(p) - 0.2) / 0.3) : unit((0.75 - x(p)) * 4); }},
        {R"({"type": "distance", "range": 8, "side": "inside", "shape": {"type": "sphere", "radius": 20}})",
         [](Point p) { return unit((20 - glm::length(p)) / 8); }},
        {R"({"type": "wood", "axis": "x", "spacing": 10, "warp": 0})",
         [](Point p) { return glm::smoothstep(0.0, 5.0, std::abs(std::remainder(std::hypot(p.y, p.z), 10))); }},
        {R"({"type": "constant", "value": 0.25})", [](Point) { return 0.25; }},
    };
    const auto points = randomBalls(500, blockEdge);
    for (const auto& [json, truth] : cases) {
        INFO(json);
        TreeTester tester(fieldRules(json), assets);
        const auto answers = tester.ask(points);
        double worst = 0;
        for (std::size_t index = 0; index < points.size(); ++index)
            worst = std::max(worst, std::abs(answers[index].value - truth(glm::vec3(points[index]))));
        CHECK(worst < 1e-4);
        CHECK(tester.brokenBounds() == 0);
    }
}

TEST_CASE_METHOD(Rig, "noises are varied, seamless and within their bounds", "[rules][fields]") {
    for (const char* json : {
             R"({"type": "perlin", "scale": 10, "octaves": 1})",
             R"({"type": "perlin", "scale": 12, "octaves": 3, "ridges": true, "warp": 0.8})",
             R"({"type": "wood", "spacing": 12, "warp": 1})",
             R"({"type": "worley", "scale": 10, "octaves": 2})",
             R"({"type": "worley", "scale": 10, "rotate": 1, "cell": {"type": "subtract", "children": [
                 {"type": "cone", "radius": 0.2, "height": 2.5}, {"type": "sphere", "radius": 0.5}]}})",
         }) {
        INFO(json);
        Rules rules = fieldRules(json);
        TreeTester tester(rules, assets);
        CHECK(steepestSlope(tester) < 1.2F);
        CHECK(tester.brokenBounds() == 0);

        const auto points = randomBalls(1000, blockEdge);
        const auto first = tester.ask(points);
        rules.radius.field.held.front().get<std::uint32_t>("seed") = 1;
        const auto second = TreeTester(rules, assets).ask(points);
        float difference = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
            REQUIRE((first[index].value >= 0 && first[index].value <= 1));
            difference += std::abs(first[index].value - second[index].value) / 1000;
        }
        CHECK(difference > 0.05F);
    }
}

TEST_CASE_METHOD(Rig, "Worley's search finds what a search of every nearby cell finds", "[rules][fields]") {
    gpu::Program bruteForce({"brute.comp.glsl", {}, {{"brute.comp.glsl", R"(
#include "shapes/worley.glsl"
        layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"
        layout(std430) buffer Points { vec4 points[]; };
        uniform vec3 size;
        uniform float jitter;
        void main() {
            vec2 nearest = vec2(1);
            for (int trial = 0; trial < 2 * 343; ++trial) {
                int octave = trial / 343;
                vec3 p = points[invocationIndex()].xyz / (octave == 0 ? 8.0 : 4.0);
                vec3 cell = floor(p) + vec3(ivec3(trial, trial / 7, trial / 49) % 7 - 3);
                uint h = mixBits(latticeKey(cell, layerSalt(0u, octave)));
                vec3 q = turnAtRandom(p - cell - 0.5 - 0.5 * jitter * hashedVector(h), h, 1.0);
                nearest[octave] = min(nearest[octave], length(max(abs(q) - 0.5 * size, 0.0)));
            }
            points[invocationIndex()].w = (2.0 * nearest.x + nearest.y) / 3.0;
        })"}}});
    const auto points = randomBalls(2048, blockEdge);
    for (const glm::vec4 cell :
         {glm::vec4(0.5, 0.5, 0.5, 1), {3.5, 0.05, 0.1, 1}, {0.01, 0.01, 0.01, 1}, {1.5, 0.1, 1, 0.3}}) {
        const Rules rules =
            fieldRules(fmt::format(R"({{"type": "worley", "scale": 8, "octaves": 2, "rotate": 1, "jitter": {},
            "cell": {{"type": "box", "size": [{}, {}, {}]}}}})",
                                   cell.w, cell.x, cell.y, cell.z));
        const auto answers = TreeTester(rules, assets).ask(points);
        const gpu::Buffer buffer("a test", points);
        bruteForce.bind("Points", buffer).set("size", glm::vec3(cell)).set("jitter", cell.w).run(points.size());
        const auto truth = buffer.read<glm::vec4>(points.size());
        float worst = 0;
        for (std::size_t index = 0; index < points.size(); ++index)
            worst = std::max(worst, std::abs(answers[index].value - truth[index].w));
        CHECK(worst < 1e-5F);
    }
}

TEST_CASE_METHOD(Rig, "images are upright, keep 16 bits, and hold their bounds", "[rules][fields]") {
    const auto imageTester = [&](std::string_view file, std::string_view more) {
        return TreeTester(fieldRules(fmt::format(R"({{"type": "image", "path": "{}", {}}})", file, more)), assets);
    };
    writeGreyPng16(folder / "deep.png", {2, 2}, {1000, 1001, 30000, 65535});
    TreeTester deep = imageTester("deep.png", R"("width": 20)");
    CHECK(deep.valueAt({-5, 5, 0}) * 65535 == Approx(1000).margin(0.05));
    CHECK(deep.valueAt({23, 5, 9}) * 65535 == Approx(1001).margin(0.05));
    CHECK(deep.valueAt({0, -5, 0}) * 65535 == Approx(47767.5).margin(0.05));
    CHECK(imageTester("deep.png", R"("width": 20, "axis": "y", "tile": true)").valueAt({15, 0, 25}) * 65535 ==
          Approx(30000).margin(0.1));

    const std::vector<std::uint8_t> green = {0, 255, 0, 255, 255, 255, 255, 0};
    stbi_write_png((folder / "colour.png").c_str(), 2, 1, 4, green.data(), 0);
    TreeTester colour = imageTester("colour.png", R"("width": 20)");
    CHECK(colour.valueAt({-5, 0, 0}) == Approx(0.587).margin(0.01));
    CHECK(colour.valueAt({5, 0, 0}) == 0);

    std::mt19937 random(2);
    std::vector<std::uint8_t> speckles(std::size_t{37} * 21);
    std::generate(speckles.begin(), speckles.end(), [&] { return random() % 16 == 0 ? random() % 256 : 100; });
    stbi_write_jpg((folder / "speckles.jpg").c_str(), 37, 21, 1, speckles.data(), 100);
    CHECK(imageTester("speckles.jpg", R"("width": 37)").valueAt({-18, 10, 0}) * 255 == Approx(speckles[0]).margin(2));
    CHECK(imageTester("speckles.jpg", R"("width": 25)").brokenBounds() == 0);
    CHECK(imageTester("speckles.jpg", R"("width": 15, "tile": true)").brokenBounds() == 0);

    folder.write("cut.png", "\x89PNG\r\n\x1a\n");
    CHECK_THROWS_WITH(imageTester("cut.png", R"("width": 9)"), ContainsSubstring("cut.png is damaged"));
    CHECK_THROWS_WITH(imageTester("gone.png", R"("width": 9)"), ContainsSubstring("gone.png"));
}

TEST_CASE("nothing is placed where a field is not finite", "[rules][fields]") {
    const auto balls = packedBalls(smallRules(R"("radius": {"max": 4, "field": {"type": "divide", "children": [
        {"type": "constant"}, {"type": "gradient", "from": [0, 0, 0], "to": [9, 0, 0]}]}})"));
    CHECK(balls.size() > 100);
    CHECK(std::all_of(balls.begin(), balls.end(), [](glm::vec4 ball) { return ball.x > 0; }));
}

TEST_CASE_METHOD(Rig, "every row of the tables has its GLSL function", "[rules][fields]") {
    Rules rules = smallRules(
        R"("radius": {"field": {"type": "add", "children": [{"type": "distance", "shape": {"type": "union"}}]}})");
    Nodes& fields = rules.radius.field.held.front().get<Nodes>("children");
    Nodes& shapes = fields.front().get<Nodes>("shape").front().get<Nodes>("children");
    for (const NodeKind kind : {NodeKind::Shape, NodeKind::Field})
        for (const NodeType& type : nodeTypes(kind)) {
            Node node(type);
            if (node.find("children") != nullptr)
                node.get<Nodes>("children").assign(2, Node(nodeTypes(kind).front()));
            if (node.find("path") == nullptr)
                (kind == NodeKind::Shape ? shapes : fields).push_back(node);
        }
    CHECK(TreeTester(rules, assets).valueAt({1, 2, 3}) == 1);
}

TEST_CASE_METHOD(Rig, "the mask of clouds.json keeps about a tenth of the block", "[rules][fields]") {
    Rules rules = readSceneFile(sourceFolder() / "tests/bench/scenes/clouds.json").rules;
    rules.radius.field = rules.mask.field;
    auto answers = TreeTester(rules, assets).ask(randomBalls(20000, rules.size.x));
    const auto tenth = answers.begin() + 2000;
    std::nth_element(answers.begin(), tenth, answers.end(), [](auto a, auto b) { return a.value > b.value; });
    CHECK(tenth->value == Approx(rules.mask.above).margin(0.01));
}

TEST_CASE_METHOD(Rig, "any field tiles in a wrapped block, within its bounds", "[rules][fields][wrap]") {
    const std::string field =
        GENERATE(R"({"type": "perlin", "scale": 13, "octaves": 3})", R"({"type": "worley", "scale": 11, "octaves": 2})",
                 R"({"type": "perlin", "scale": 9, "warp": 0.5, "ridges": true})",
                 R"({"type": "gradient", "from": [-20, -9, 0], "to": [20, 9, 0]})");
    INFO(field);
    Rules rules = fieldRules(field);
    rules.wrap = {true, true, false};
    TreeTester tester(rules, assets);
    for (const int axis : {0, 1}) {
        std::vector<glm::vec4> points = randomBalls(500, blockEdge);
        const auto onFace = [&](float side) {
            for (glm::vec4& point : points)
                point[axis] = side * blockEdge / 2;
            return tester.ask(points);
        };
        const auto low = onFace(-1);
        const auto high = onFace(1);
        for (std::size_t index = 0; index < points.size(); ++index)
            REQUIRE(low[index].value == Approx(high[index].value).margin(1e-3));
        const auto [least, most] = std::ranges::minmax(low, {}, &TreeTester::Answer::value);
        CHECK(most.value - least.value > 0.1F);
    }
    CHECK(steepestSlope(tester) < 1);
    CHECK(tester.brokenBounds() == 0);
}
