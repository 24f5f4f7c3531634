#include "tests/bench/bench.hpp"

#include "app/pipeline/evaluator.hpp"
#include "packing/gpu/context.hpp"
#include "packing/scene/scene_json.hpp"
#include "renderer/viewport.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/paths.hpp"

namespace orbfill::bench {
namespace {

/// Each run has another seed. The baseline packs the spheres around the pieces.
void benchPieces() {
    const bool software = gpu::device().software;
    const test::ScratchFolder folder;
    const std::filesystem::path brick =
        folder.write("brick.obj", test::asObj(test::boxTriangles({0, 0, 0}, {8, 4, 3})));
    Assets assets;
    Evaluator evaluator(assets);
    const auto herd = [](const std::vector<std::string>& overrides) {
        return readSceneFile(test::sourceFolder() / "tests/bench/scenes/herd.json", overrides);
    };
    const auto pack = [&](Rules rules) {
        return medianSeconds([&] {
            ++rules.seed;
            evaluator.start(rules);
            evaluator.run();
        });
    };
    const auto time = [&](std::string work, const Scene& scene) {
        Rules balls = scene.rules;
        balls.pieces.clear();
        const double baseline = pack(balls);
        const std::uint32_t inBalls = evaluator.status().spheres;
        const double seconds = pack(scene.rules);
        const PackStatus& status = evaluator.status();
        report({std::move(work), seconds, "their bounding spheres", baseline,
                fmt::format("{} pieces, fill {:.3f}; the baseline fits {}", status.spheres, status.fill, inBalls)});
    };
    const auto frameOf = [&](Scene scene, ViewportMode mode) {
        Stage stage(assets);
        Viewport viewport;
        return medianSeconds([&] {
            scene.look.camera.yaw += 0.001F;
            stage.update(scene, evaluator.spheres());
            do
                viewport.draw(stage, {.size = software ? glm::ivec2(640, 360) : glm::ivec2(1920, 1080), .mode = mode},
                              Seconds(software ? 0.3 : 0.016));
            while (viewport.samples() == 0);
        });
    };

    time("bricks of 8 x 4 x 3, wrapped", herd({"pieces.0.path=" + brick.string(), "wrap=true,true,true",
                                               software ? "size=140,140,140" : "size=400,400,400"}));
    for (const std::string name : {"dice", "hoops", "sprinkles"})
        time(name + " preset", readSceneFile(test::sourceFolder() / "assets/presets" / (name + ".json")));
    if (!exists(test::sharedFolder() / "meshes/spot.obj"))
        return;
    time("herd.json, darts alone", herd({"settle=none"}));
    time("herd.json", herd({}));
    const Scene other = herd({software ? "size=92,92,92" : "size=500,500,500"});
    time(software ? "the same, about 100" : "the same, about 20,000", other);

    const double frame = frameOf(other, ViewportMode::Shaded);
    Scene balls = other;
    balls.rules.pieces.clear();
    balls.rules.radius.min = balls.rules.radius.max =
        static_cast<float>(0.99 * other.rules.size.x * std::cbrt(0.6 / sphereVolume(1) / evaluator.status().spheres));
    balls.rules.count = evaluator.status().spheres;
    evaluator.start(balls.rules);
    evaluator.run();
    report({"a shaded frame of those", frame, "as many spheres", frameOf(balls, ViewportMode::Shaded),
            fmt::format("{} spheres", evaluator.status().spheres)});
}

const Section section("pieces", benchPieces);

} // namespace
} // namespace orbfill::bench
