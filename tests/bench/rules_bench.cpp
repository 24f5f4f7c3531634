#include "tests/bench/bench.hpp"

#include "app/pipeline/evaluator.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/paths.hpp"

#include <random>

namespace orbfill::bench {
namespace {

/// Software GL gets the same scenes with larger voxels and fewer darts.
Rules fitted(Rules rules) {
    if (gpu::device().software) {
        rules.radius.min *= rules.size.x / 160;
        rules.darts.count = 1 << 22;
    }
    return rules;
}

Rules benchRules(std::string_view name) {
    return fitted(readSceneFile(test::sourceFolder() / "tests/bench/scenes" / name).rules);
}

Rules cubeWith(std::string_view container, std::string_view order = "random") {
    return fitted(
        parseScene(fmt::format(R"({{"size": [502, 502, 502], "darts": "all", "order": "{}", "radius": {{"max": 30}},
        "container": {}}})",
                               order, container))
            .rules);
}

/// Times what follows an edit: each run moves the container a little, so that its map is built again.
double reportPacking(const std::string& name, Rules rules, double cubeSeconds) {
    Assets assets;
    Evaluator evaluator(assets);
    const auto start = [&] {
        for (Node& shape : rules.container.held)
            shape.transform.position.x += 0.01;
        evaluator.start(rules);
    };
    const double first = onceSeconds(start);
    const double starting = medianSeconds(start);
    const double seconds = medianSeconds([&] {
        start();
        evaluator.run();
    });
    report({name, seconds, cubeSeconds > 0 ? "cube.json" : "", cubeSeconds,
            fmt::format("{} spheres; {:.1f} ms of it before the first dart, or {:.0f} ms the first time; {} MiB",
                        evaluator.status().spheres, starting * 1000, first * 1000,
                        gpu::Context::current().memoryInUse() >> 20)});
    return seconds;
}

std::string manyShapes(int smooth) {
    std::mt19937 random(1);
    const char* types[] = {"sphere", "box", "torus", "cone", "capsule"};
    std::string children;
    for (int index = 0; index < 100; ++index) {
        const glm::ivec3 at = glm::ivec3{random() % 400, random() % 400, random() % 400} - 200;
        children += fmt::format(
            R"({0}{{"type": "{1}", "scale": 0.7, "position": [{2}, {3}, {4}], "rotation": [{4}, {2}, {3}]}})",
            index > 0 ? "," : "", types[index % 5], at.x, at.y, at.z);
    }
    return fmt::format(R"({{"type": "union", "smooth": {}, "children": [{}]}})", smooth, children);
}

void trees() {
    const double cube = reportPacking("cube.json", benchRules("cube.json"), 0);
    reportPacking("clouds.json", benchRules("clouds.json"), cube);
    reportPacking("carved.json", benchRules("carved.json"), cube);
    reportPacking("a sphere", cubeWith(R"({"type": "sphere", "radius": 250})"), cube);
    const char* rock = R"({"type": "displace", "amount": 80, "field": {"type": "perlin", "scale": 120},
                           "children": [{"type": "sphere", "radius": 180}]})";
    reportPacking("a sphere displaced by noise", cubeWith(rock), cube);
    reportPacking("the same, largest first", cubeWith(rock, "largest-first"), cube);
    reportPacking("a gyroid", cubeWith(R"({"type": "gyroid", "period": 170, "thickness": 25})"), cube);
    reportPacking("100 shapes", cubeWith(manyShapes(0)), cube);
    reportPacking("100 blended shapes", cubeWith(manyShapes(20)), cube);
}

/// Each run reads a new copy of the file, so only the shaders are warm.
void reportMesh(const std::string& name, Rules rules, int runs) {
    const test::ScratchFolder folder;
    auto& path = rules.container.held.front().get<std::filesystem::path>("path");
    const std::filesystem::path original = path;
    Assets assets;
    Evaluator evaluator(assets);
    glm::dvec3 seconds(0);
    double first = 0;
    for (int run = 0; run < runs; ++run) {
        path = folder / fmt::format("{}.obj", run);
        std::filesystem::copy_file(original, path);
        seconds = glm::dvec3{onceSeconds([&] { assets.meshBounds(path); }),
                             onceSeconds([&] { evaluator.start(rules); }), onceSeconds([&] { evaluator.run(); })};
        first = run == 0 ? seconds.x + seconds.y + seconds.z : first;
    }
    report({name, seconds.x + seconds.y + seconds.z, "", 0,
            fmt::format(
                "{} spheres; reading {:.0f} ms, distance fields {:.0f} ms, packing {:.0f} ms; {:.0f} ms with compiling",
                evaluator.status().spheres, seconds.x * 1000, seconds.y * 1000, seconds.z * 1000, first * 1000)});
}

void meshes() {
    if (exists(test::sharedFolder() / "meshes/stanford-bunny.obj")) {
        Rules bunny = benchRules("bunny.json");
        reportMesh("bunny.json, from the file to spheres", bunny, 3);
        bunny.settle = Settle::Tight;
        bunny.darts = {};
        bunny.count = 100'000;
        bunny.radius.min *= 0.6F;
        reportMesh("the same, tight, up to 100,000 spheres", bunny, 3);
    }
    const test::ScratchFolder folder;
    Rules ring = cubeWith(R"({"type": "mesh", "path": "unset.obj"})", "largest-first");
    ring.container.held.front().get<std::filesystem::path>("path") =
        folder.write("ring.obj", test::asObj(test::ringTriangles(160, 80, 708, 8)));
    reportMesh("a mesh of a million triangles", ring, 1);
}

const Section treeSection("rules", trees);
const Section meshSection("meshes", meshes);

} // namespace
} // namespace orbfill::bench
