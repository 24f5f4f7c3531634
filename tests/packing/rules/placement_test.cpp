#include "tests/support/catch.hpp"

#include "packing/scene/scene_json.hpp"
#include "packing/shapes/container.hpp"
#include "packing/shapes/container_fit.hpp"
#include "tests/packing/rules/harness.hpp"
#include "tests/support/meshes.hpp"

#include <glm/glm.hpp>

using namespace orbfill;
using namespace orbfill::test;

namespace {

/// One brick, at the origin and at map coordinates.
struct Bricks : Rig {
    Bricks() {
        folder.write("near.obj", asObj(boxTriangles(-half, half)));
        folder.write("far.obj", asObj(boxTriangles(far - half, far + half)));
    }

    /// The keys that scale by `scale`, turn about Y, and bring the middle of the far brick to `to`.
    std::string broughtBack(double scale, double degrees, Point to) const {
        const double cosine = std::cos(glm::radians(degrees));
        const double sine = std::sin(glm::radians(degrees));
        const Point at = to - scale * Point(cosine * far.x + sine * far.z, far.y, cosine * far.z - sine * far.x);
        return fmt::format(R"("scale": {}, "rotation": [0, {}, 0], "position": [{}, {}, {}])", scale, degrees, at.x,
                           at.y, at.z);
    }

    const Point half{2, 1.5, 2.5};
    const Point far{512000.5, 100, 5403000.5};
};

} // namespace

TEST_CASE_METHOD(Bricks, "a mesh at map coordinates that is brought back is the mesh at the origin",
                 "[rules][meshes]") {
    const std::string back = broughtBack(6.1, 30.1, {0.37, -1.2, 2.63});
    const std::string near = R"("scale": 6.1, "rotation": [0, 30.1, 0], "position": [0.37, -1.2, 2.63])";
    // The arguments are the file, its placement, and the middle of the mesh in the file.
    const char* patterns[] = {
        R"("container": {{"type": "mesh", "path": "{0}", {1}}})",
        R"("container": {{"type": "subtract", {1}, "children": [{{"type": "union", "children": [
            {{"type": "mesh", "path": "{0}"}}]}}, {{"type": "sphere", "radius": 1.7, "position": [{2}]}}]}})",
        R"("container": {{"type": "twist", "rate": 2, "children": [{{"type": "mesh", "path": "{0}", {1}}}]}})",
        R"("container": {{"type": "displace", "amount": 0.7, {1}, "children": [{{"type": "mesh", "path": "{0}"}}],
            "field": {{"type": "perlin", "scale": 2, "octaves": 1, "offset": [{2}]}}}})",
        R"("radius": {{"field": {{"type": "worley", "scale": 20, "rotate": 1, "cell": {{"type": "union", "scale": 0.02,
            "children": [{{"type": "mesh", "path": "{0}", {1}}}]}}}}}})"};
    const auto points = randomBalls(2000, blockEdge, 2);
    for (const char* pattern : patterns) {
        INFO(pattern);
        const auto answersFor = [&](std::string_view file, std::string_view placement, std::string_view middle) {
            const std::string keys = fmt::format(fmt::runtime(pattern), file, placement, middle);
            return TreeTester(smallRules(keys, folder.path()), assets).ask(points);
        };
        const auto expected = answersFor("near.obj", near, "0, 0, 0");
        const auto answers = answersFor("far.obj", back, "512000.5, 100, 5403000.5");
        float worst = 0;
        for (std::size_t index = 0; index < points.size(); ++index)
            worst = std::max(worst, std::abs(answers[index].value - expected[index].value));
        CHECK(worst < 1e-3F);
    }

    const auto balls = packedBalls(
        containerRules(fmt::format(R"({{"type": "mesh", "path": "far.obj", {}}})", broughtBack(8.3, 0, {0.37, 0, 0}))));
    CHECK(balls.size() > 100);
    for (const glm::vec4 ball : balls)
        REQUIRE(glm::all(glm::lessThan(glm::abs(Point(ball) - Point(0.37, 0, 0)) + (ball.w - 0.25), 8.3 * half)));
}

TEST_CASE_METHOD(Bricks, "a centred mesh turns and grows about its middle", "[rules][meshes]") {
    TreeTester tester(containerRules(R"({"type": "mesh", "path": "far.obj", "centred": true, "scale": 5,
                                  "rotation": [0, 90, 0], "position": [3, 0, 0]})"),
                      assets);
    CHECK(tester.valueAt({3, 0, 0}) == Approx(-7.5).margin(0.2));
    CHECK(tester.valueAt({20.5, 0, 0}) == Approx(5).margin(0.2));
    CHECK(tester.valueAt({3, 0, -15}) == Approx(5).margin(0.2));
}

TEST_CASE("a shape's placement keeps its digits, and gains none", "[scene]") {
    const std::vector<std::string> overrides{"container.position.x=-512000.123"};
    const std::string text = formatScene(parseScene(
        R"({"container": {"type": "box", "position": [0, 0.1, -5403000.37], "rotation": [0, 30.123456789, 0], "scale": 0.1}})",
        {}, overrides));
    CHECK_THAT(text, ContainsSubstring("[-512000.123, 0.1, -5403000.37]") &&
                         ContainsSubstring("[0, 30.123456789, 0]") && ContainsSubstring("\"scale\": 0.1\n"));
}

TEST_CASE_METHOD(Bricks, "a container that the block cuts off is found, and both remedies work", "[rules][shapes]") {
    ContainerFitter fitter(assets);
    const std::pair<std::string, glm::vec3> cases[] = {
        {R"({"type": "sphere", "radius": 20, "position": [0, -10, 0]})", {48, 60, 48}},
        {R"({"type": "box", "size": [40, 40, 40], "rotation": [0, 45, 0]})", {56.6, 48, 56.6}},
        {R"({"type": "union", "children": [{"type": "plane"}, {"type": "sphere", "radius": 9},
                                           {"type": "sphere", "radius": 5, "position": [60, 0, 0]}]})",
         {130, 48, 48}},
        {R"({"type": "intersect", "position": [0, 0, 15], "children": [{"type": "gyroid", "period": 20, "thickness": 5},
                                                                       {"type": "sphere", "radius": 20}]})",
         {48, 48, 70}},
        {fmt::format(R"({{"type": "union", {}, "children": [{{"type": "mesh", "path": "far.obj"}}]}})",
                     broughtBack(8, 90, {10, 0, 0})),
         {60, 48, 48}},
        {R"({"type": "mesh", "path": "far.obj", "centred": true, "scale": 20})", {80, 60, 100}},
    };
    for (const auto& [container, needed] : cases) {
        INFO(container);
        const Rules rules = containerRules(container);
        const std::optional<CutOff> cut = fitter.cutOff(rules, ignoreProgress);
        REQUIRE(cut.has_value());
        Rules grown = rules;
        grown.size = cut->grownBlock.value();
        for (int axis = 0; axis < 3; ++axis)
            CHECK(grown.size[axis] / needed[axis] == Approx(1.02).margin(0.025));
        CHECK_FALSE(fitter.cutOff(grown, ignoreProgress).has_value());

        Rules fitted = rules;
        fitted.container.held = {fitter.fitted(rules, ignoreProgress).value()};
        CHECK_FALSE(fitter.cutOff(fitted, ignoreProgress).has_value());
        fitted.size *= 0.9F;
        CHECK(fitter.cutOff(fitted, ignoreProgress).has_value());
    }
    CHECK_FALSE(
        fitter.cutOff(containerRules(R"({"type": "mesh", "path": "far.obj"})"), ignoreProgress).value().grownBlock);
}

TEST_CASE_METHOD(Bricks, "cutters, endless shapes and the presets are not called cut off", "[rules][shapes]") {
    ContainerFitter fitter(assets);
    for (
        const char* container : {
            R"({"type": "gyroid"})",
            R"({"type": "box", "size": [48, 48, 48]})",
            R"({"type": "subtract", "children": [{"type": "plane"}, {"type": "sphere", "radius": 30}]})",
            R"({"type": "subtract", "children": [{"type": "box", "size": [99, 99, 99]}, {"type": "sphere", "radius": 9}]})",
            R"({"type": "subtract", "children": [{"type": "box", "size": [40, 40, 40]},
                                                  {"type": "sphere", "radius": 30, "position": [30, 0, 0]}]})",
            R"({"type": "intersect", "children": [{"type": "sphere", "radius": 40, "position": [35, 0, 0]},
                                                   {"type": "sphere", "radius": 40, "position": [-35, 0, 0]}]})",
        }) {
        INFO(container);
        CHECK_FALSE(fitter.cutOff(containerRules(container), ignoreProgress).has_value());
    }
    for (const auto& entry : std::filesystem::directory_iterator(sourceFolder() / "assets/presets")) {
        INFO(entry.path());
        if (entry.path().extension() == ".json")
            CHECK_FALSE(fitter.cutOff(readSceneFile(entry.path()).rules, ignoreProgress).has_value());
    }
}

TEST_CASE_METHOD(Rig, "preparing a container shows steady progress, and can be cancelled at any report",
                 "[rules][meshes]") {
    folder.write("ring.obj", asObj(ringTriangles(14, 6, 96)));
    const Rules rules = containerRules(R"({"type": "twist", "children": [{"type": "mesh", "path": "ring.obj"}]})");
    std::vector<double> reports{0};
    double cancelAt = 0;
    assets.setProgress([&](double done) {
        reports.push_back(done);
        if (done >= cancelAt)
            throw Cancelled();
    });
    const auto prepare = [&] {
        reports = {0};
        const TreeProgram tree(std::array{NamedTree{"shape", NodeKind::Shape, rules.container.active()}}, gridOf(rules),
                               assets);
        ContainerMap map;
        map.update(layersOf(rules).front(), assets);
        return map.measure();
    };
    for (const double at : {0.11, 0.3, 0.6}) {
        cancelAt = at;
        CHECK_THROWS_AS(prepare(), Cancelled);
    }
    CHECK(assets.meshBakeCount() == 0);

    cancelAt = 2;
    CHECK(prepare() == Approx(2 * 9.8696 * 14 * 36).epsilon(0.02));
    CHECK(reports.back() == Approx(1));
    for (std::size_t index = 1; index < reports.size(); ++index)
        REQUIRE(reports[index] - reports[index - 1] == Approx(0.175).margin(0.1751));
}
