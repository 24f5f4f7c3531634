#include "tests/bench/bench.hpp"

#include "app/pipeline/evaluator.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/scene/scene_json.hpp"
#include "renderer/parts/stage_parts.hpp"
#include "renderer/still.hpp"
#include "renderer/viewport.hpp"
#include "tests/support/paths.hpp"

namespace orbfill::bench {
namespace {

glm::ivec2 pictureSize() {
    return gpu::device().software ? glm::ivec2(640, 360) : glm::ivec2(1920, 1080);
}

gpu::ShaderSource benchShader(const std::string& file) {
    gpu::ShaderSource source{file};
    for (const std::string& name : {file, std::string("primary.glsl")})
        source.generated[name] = readFile(test::sourceFolder() / "tests/bench/shaders" / name, 1 << 20);
    return source;
}

/// A benchmark scene, packed and staged. In software it is packed at a third of its size.
struct Subject {
    explicit Subject(const std::string& sceneName)
        : name(sceneName), scene(readSceneFile(test::sourceFolder() / "tests/bench/scenes" / (name + ".json"))) {
        if (gpu::device().software) {
            scene.rules.radius.min *= 3;
            scene.rules.darts.count = 1 << 23;
        }
        scene.look.render.width = pictureSize().x;
        scene.look.render.height = pictureSize().y;
        evaluator.start(scene.rules);
        evaluator.run();
        stage.update(scene, evaluator.spheres());
    }

    View view() const { return {scene.look.camera, scene.rules.size, 16.0F / 9}; }
    std::string label(std::string_view work) const {
        return fmt::format("{}, {}x{}, {}", name, pictureSize().x, pictureSize().y, work);
    }

    std::string name;
    Scene scene;
    Assets assets;
    Evaluator evaluator{assets};
    Stage stage{assets};
};

struct Depths {
    double seconds;
    std::vector<float> values;
};

Depths castPrimaryRays(Subject& subject, bool fragment, Walk walk, bool floor = false) {
    gpu::ShaderSource source = benchShader(fragment ? "primary.frag.glsl" : "primary.comp.glsl");
    source.defines["FLOOR"] = std::to_string(static_cast<int>(floor));
    gpu::Program& program = subject.stage.parts().tracer(source, allSpheres, walk);
    subject.stage.parts().useView(program, subject.view());
    const gpu::Texture depths("depths", gpu::Format::R32f, pictureSize());
    const gpu::Texture* targets[] = {&depths};
    program.bind("depths", depths).set("pictureSize", glm::vec2(pictureSize()));
    // One frame on a GPU is too short to time from the host.
    const int frames = gpu::device().software || fragment ? 1 : 20;
    const double seconds = medianSeconds([&] {
        for (int frame = 0; frame < frames; ++frame)
            fragment ? program.draw(targets, {0, 0}, pictureSize()) : program.run(depths.size());
    });
    return {seconds / frames, depths.read<float>()};
}

void primaryRays(Subject& subject) {
    for (const bool fragment : {true, false}) {
        const Depths ours = castPrimaryRays(subject, fragment, Walk::Cells);
        const Depths baseline = castPrimaryRays(subject, fragment, Walk::Voxels);
        const double floorSeconds = castPrimaryRays(subject, fragment, Walk::Cells, true).seconds;
        double differing = 0;
        for (std::size_t pixel = 0; pixel < ours.values.size(); ++pixel)
            differing += std::abs(ours.values[pixel] - baseline.values[pixel]) > 0.05F ? 1 : 0;
        report({subject.label(fragment ? "primary rays, fragment shader" : "primary rays, compute shader"),
                ours.seconds, "the Seed grid view's voxel DDA", baseline.seconds,
                fmt::format("{:.1f} times the floor of {:.2g} ms; the baseline differs on {:.3f}% of pixels",
                            ours.seconds / floorSeconds, 1000 * floorSeconds,
                            100 * differing / static_cast<double>(ours.values.size()))});
    }
}

double frameSeconds(Subject& subject, Viewport& viewport, ViewportMode mode) {
    return medianSeconds([&] {
        subject.scene.look.camera.yaw += 0.001F;
        subject.stage.update(subject.scene, subject.evaluator.spheres());
        do
            viewport.draw(subject.stage, {.size = pictureSize(), .mode = mode},
                          Seconds(gpu::device().software ? 0.3 : 0.016));
        while (viewport.samples() == 0);
    });
}

void seedVolume(Subject& subject) {
    std::uint32_t shown = subject.evaluator.spheres().count();
    report({.work = subject.name + ", the Seed grid view's voxels",
            .seconds = medianSeconds([&] { subject.stage.parts().voxels(--shown); }),
            .note = "made again whenever the spheres change"});
}

void viewportFrame(Subject& subject) {
    Viewport viewport;
    const double baseline = frameSeconds(subject, viewport, ViewportMode::SeedGrid);
    const double seconds = frameSeconds(subject, viewport, ViewportMode::Shaded);
    report(
        {subject.label("shaded viewport"), seconds, "the Seed grid view", baseline,
         fmt::format("a full frame after a move: {} sample with shadow and occlusion, denoised", viewport.samples())});
}

void still(Subject& subject) {
    subject.scene.look.render.samples = samplesOf({});
    subject.stage.update(subject.scene, subject.evaluator.spheres());
    report({.work = subject.label(fmt::format("{} path-traced samples", samplesOf({}))),
            .seconds = medianSeconds([&] { renderStill(subject.stage, PictureFormat::Png); }),
            .note = "4 bounces; denoised and read back"});
    const Picture picture = renderStill(subject.stage, PictureFormat::Png);
    const test::ScratchFolder folder;
    report({.work = subject.label("writing it as PNG"),
            .seconds = medianSeconds([&] { writePicture(folder / "still.png", picture); })});
}

void render() {
    for (const char* name : {"cube", "clouds"}) {
        Subject subject(name);
        primaryRays(subject);
        seedVolume(subject);
        viewportFrame(subject);
        still(subject);
    }
}

const Section section("render", render);

} // namespace
} // namespace orbfill::bench
