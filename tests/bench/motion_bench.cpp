#include "tests/bench/bench.hpp"

#include "app/pipeline/animator.hpp"
#include "app/pipeline/evaluator.hpp"
#include "packing/platform/fed_program.hpp"
#include "packing/scene/keyframes.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/frame_changes.hpp"
#include "tests/support/program_run.hpp"
#include "tests/support/windowless_editor.hpp"

namespace orbfill::bench {
namespace {

/// A noise of scale 40 that moves 0.5 a frame.
Scene drift(int side) {
    const std::vector overrides{fmt::format("size={0},{0},{0}", side)};
    return readSceneFile(test::sourceFolder() / "tests/bench/scenes/drift.json", overrides);
}

/// The baseline packs each frame afresh.
void timeFlow(const Scene& scene) {
    constexpr std::uint32_t warmFrames = 20;
    constexpr std::uint32_t timedFrames = 20;
    Assets assets;
    Evaluator evaluator(assets);
    Animator animator(assets);
    std::uint32_t frame = 0;
    Packing before;
    const auto repack = [&] {
        evaluator.start(sceneAt(scene, ++frame).rules);
        evaluator.run();
    };
    const auto abruptShare = [&](const SphereSet& next) {
        return 100 *
               test::changeBetween(std::exchange(before, next.download()), next.download(), scene.rules.radius.min)
                   .abrupt;
    };
    const double repacking = medianSeconds(repack);
    before = evaluator.spheres().download();
    repack();
    const double flicker = abruptShare(evaluator.spheres());

    frame = 0;
    repack();
    animator.follow(scene, evaluator.spheres());
    before = animator.at(warmFrames).download();
    double seconds = 0;
    double worst = 0;
    for (frame = warmFrames + 1; frame <= warmFrames + timedFrames; ++frame) {
        seconds += onceSeconds([&] { animator.at(frame); });
        worst = std::max(worst, abruptShare(animator.at(frame)));
    }
    report({fmt::format("a frame of {} flowing spheres", before.spheres.size()), seconds / timedFrames,
            "packing afresh", repacking, fmt::format("{:.3f}% pop or jump at worst, against {:.0f}%", worst, flicker)});
}

void timePlayback(Scene scene) {
    const bool software = gpu::device().software;
    scene.animation.fps = 240;
    scene.animation.frames = software ? 12 : 120;
    test::WindowlessEditor editor(scene, software ? glm::ivec2(722, 482) : glm::ivec2(1362, 842));
    const auto playTo = [&](std::uint32_t frame) {
        editor.await([&] { return editor.work.report->frameNumber == frame; });
    };
    editor.awaitPacking();
    editor.work.togglePlayback();
    for (const std::string_view lap : {"as they flow", "once they are kept"}) {
        playTo(3);
        const double each = onceSeconds([&] { playTo(scene.animation.frames); }) / (scene.animation.frames - 3);
        report({.work = fmt::format("playback in the editor of {} spheres, {}", editor.work.report->frameSpheres, lap),
                .seconds = each,
                .note = fmt::format("{:.0f} frames a second", 1 / each)});
    }
}

void timeDelivery() {
    const test::ScratchFolder folder;
    const bool software = gpu::device().software;
    const auto render = [&](const std::string& output, const std::string& samples) {
        return medianSeconds([&] {
            const test::Outcome outcome =
                test::runProgram(folder.path(), {"render", test::sourceFolder() / "assets/presets/default.json", "-o",
                                                 output, "--turntable", "30", "--size",
                                                 software ? "320x180" : "1920x1080", "--samples", samples});
            if (outcome.status != 0)
                throw Error("{}", outcome.err);
        });
    };
    for (const std::string output : {"frame##.png", "clip.mp4"})
        if (output.ends_with(".png") || platform::hasProgram("ffmpeg"))
            report({fmt::format("30 frames of the default preset to {}, from a fresh process", output),
                    render(output, software ? "4" : "64"), "with one sample", render(output, "1"),
                    software ? "320 x 180, 4 samples" : "1080p, 64 samples"});
}

void benchFlow() {
    const bool software = gpu::device().software;
    for (const int side : software ? std::vector{100} : std::vector{100, 212, 460})
        timeFlow(drift(side));
}

const Section flow("flow", benchFlow);
const Section playback("playback", [] { timePlayback(drift(gpu::device().software ? 100 : 212)); });
const Section delivery("delivery", timeDelivery);

} // namespace
} // namespace orbfill::bench
