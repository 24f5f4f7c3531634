#include "tests/bench/bench.hpp"

#include "app/pipeline/evaluator.hpp"
#include "packing/scene/scene_json.hpp"
#include "renderer/still.hpp"
#include "tests/support/paths.hpp"

#include <future>

namespace orbfill::bench {
namespace {

/// The second run of each is timed, as a dispatch of the first may wait for its shader to compile.
void timeDispatches(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
    gpu::Context context;
    context.poseAsGpu();
    Assets assets;
    Evaluator evaluator(assets);
    Stage stage(assets);
    Scene scene = readSceneFile(file, overrides);
    std::vector<double> times;
    for (int round = 0; round < 2; ++round, ++scene.rules.seed) {
        times.clear();
        Clock::time_point last = Clock::now();
        context.watchDispatch = [&](const gpu::Dispatch&) {
            gpu::finish();
            times.push_back(secondsSince(std::exchange(last, Clock::now())));
        };
        evaluator.start(scene.rules);
        evaluator.run();
        stage.update(scene, evaluator.spheres());
        renderStill(stage, PictureFormat::Png);
    }
    report({fmt::format("the longest dispatch in packing and rendering {}", file.filename().string()),
            std::ranges::max(times), "its budget", context.dispatchBudget.count(),
            fmt::format("of {}, on the branches for a GPU", times.size())});
}

void benchPacing() {
    const std::vector<std::string> tall{"render.width=512", "render.height=1024", "render.samples=2",
                                        "render.bounces=24"};
    for (const std::filesystem::path& file :
         {test::sharedFolder() / "inputs/sky-then-glass.json", test::sourceFolder() / "assets/presets/carved.json"})
        if (exists(file)) // on a thread of its own, for a context of its own
            std::async(std::launch::async, timeDispatches, file, tall).get();
}

const Section section("pacing", benchPacing);

} // namespace
} // namespace orbfill::bench
