#include "tests/bench/bench.hpp"

#include "app/editor/model/presets.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/editor_run.hpp"
#include "tests/support/windowless_editor.hpp"

#include <algorithm>

namespace orbfill::bench {
namespace {

using State = test::EditorRun::State;

void reportSpread(std::string work, std::vector<double> times) {
    std::sort(times.begin(), times.end());
    report({.work = std::move(work),
            .seconds = times[times.size() / 2],
            .note = fmt::format("median of {}; worst {:.0f} ms", times.size(), 1000 * times.back())});
}

std::filesystem::path cubePath() {
    return test::sourceFolder() / "tests/bench/scenes/cube.json";
}

/// From an edit to its picture arriving in the interface's thread, with the last edit's packing still under way.
void timeEdits(std::string_view name, const Scene& scene) {
    const bool software = gpu::device().software;
    test::WindowlessEditor editor(scene,
                                  software ? glm::ivec2(722, 482) : glm::ivec2(1362, 842)); // a 720p or 1080p window's
    Scene& draft = editor.work.session.draft;
    const auto timeEach = [&](std::string_view what, const std::function<void()>& edit) {
        std::vector<double> times;
        for (int round = -2; round < (software ? 5 : 21); ++round) {
            const Clock::time_point start = Clock::now();
            edit();
            editor.await([&] { return editor.showsScene(); });
            if (round >= 0)
                times.push_back(secondsSince(start));
        }
        reportSpread(fmt::format("{}, {} to its first picture", name, what), times);
    };
    timeEach("a radius change", [&] { draft.rules.radius.max *= 0.99F; });
    if (!software)
        editor.awaitPacking();
    timeEach("an orbit", [&] { draft.look.camera.yaw += 2; });
    const auto bytes = static_cast<double>(editor.work.report->memoryBytes);
    const auto voxels = static_cast<double>(gridOf(scene.rules).voxelCount());
    report({.work = fmt::format("{}, GPU memory while editing", name),
            .note = fmt::format("{:.0f} MB, {:.1f} bytes a voxel", bytes / 1e6, bytes / voxels)});
}

void timeLaunch(const test::VirtualDisplay& display) {
    for (const bool firstEver : {true, false}) {
        const test::ScratchFolder folder;
        std::vector<double> times;
        for (int round = firstEver ? 0 : -1; round < (firstEver ? 1 : 3); ++round) {
            const Clock::time_point start = Clock::now();
            test::EditorRun(display, folder.path(), {}, {"XDG_CACHE_HOME=" + folder.path().string()})
                .await("spheres showed",
                       [](const State& state) { return state["current"] == true && state["spheres"] > 0; });
            if (round >= 0)
                times.push_back(secondsSince(start));
        }
        reportSpread(fmt::format("launch to first spheres on screen, {} shader cache", firstEver ? "empty" : "warm"),
                     times);
    }
}

void timeInput(const test::VirtualDisplay& display) {
    const test::ScratchFolder folder;
    test::EditorRun run(display, folder.path(), {cubePath().string()});
    run.moveTo(run.placeOf("viewport"));
    run.await("name", "cube");
    std::vector<double> times;
    for (int round = 1; round <= 30; ++round) {
        const Clock::time_point start = Clock::now();
        run.key(round % 2 == 1 ? "e" : "w");
        run.await("tool", round % 2);
        times.push_back(secondsSince(start));
    }
    reportSpread("a key to its frame while cube.json compiles and packs, with xdotool's own time", times);

    run.moveTo(run.placeOf("radius.max"));
    const Clock::time_point start = Clock::now();
    const int before = run.state()["frames"];
    const test::Child wiggle({"DISPLAY=" + display.name(), "sh", "-c",
                              "exec xdotool mousedown 1 $(for i in $(seq 300); do echo mousemove_relative -- $((i % "
                              "100 < 50 ? -1 : 1)) 0 sleep 0.004; done)"});
    const int frames =
        run.await("frames had passed", [&](const State&) { return secondsSince(start) > 1.2; })["frames"].get<int>() -
        before;
    report({.work = "a frame of the window while a held slider repacks cube.json",
            .seconds = secondsSince(start) / std::max(frames, 1),
            .note = "Xvfb draws the window in software"});
}

void run() {
    timeEdits("the default preset", editor::presets().front().scene());
    timeEdits("cube.json", readSceneFile(cubePath()));
    if (test::Child({"sh", "-c", "command -v Xvfb && command -v xdotool"}, "/dev/null").wait() != 0)
        return report({"the window", 0, {}, 0, "skipped: it needs Xvfb and xdotool"});
    const test::VirtualDisplay display;
    timeLaunch(display);
    timeInput(display);
}

const Section section("editor", run);

} // namespace
} // namespace orbfill::bench
