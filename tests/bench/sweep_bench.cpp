// The dart sweep against its floor.
#include "packing/darts/refiner.hpp"
#include "packing/darts/thrower.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"

namespace orbfill::bench {
namespace {

/// What no sweep can do without: the two hashes that give a dart's y and z.
double hashingSeconds(std::uint64_t darts) {
    gpu::Program program({"hash.comp.glsl", {}, {{"hash.comp.glsl", R"(
#include "spheres/hash.hpp"
        layout(local_size_x = 256) in;
#include "gpu/invocation.glsl"
        layout(std430) buffer Result { uint result; };
        void main() {
            uint sum = 0u;
            for (uint k = 0u; k < 256u; ++k)
                sum += wangHash(wangHash(invocationIndex() * 256u + k));
            if (sum == 1u)
                result = sum;
        })"}}});
    const gpu::Buffer result("a benchmark", sizeof(std::uint32_t));
    return medianSeconds([&] { program.bind("Result", result).run(darts / 256); });
}

const Section sweep("sweep-floor", [] {
    const bool software = gpu::device().software;
    const std::uint32_t darts = software ? 1 << 26 : DartBudget::all;
    Rules rules = readSceneFile(test::sourceFolder() / "tests/bench/scenes/slab.json").rules;
    rules.darts.count = darts;

    Assets assets;
    const DartPlan plan = planDarts(layersOf(rules).front(), 0);
    const RuleTrees trees(plan.rules, assets, false);
    const DartRules dartRules(plan, plan.stages.back());
    SphereSet spheres(test::packToEnd(rules).packing);
    Board board(spheres);
    board.lay(dartRules, dartRules.cells(gpu::device()));
    Refiner refiner;
    refiner.prepare(trees, false);
    refiner.restart();
    for (refiner.plan(board, darts, darts, darts); refiner.busy();)
        refiner.work(board, trees, ContainerMap());
    Thrower thrower;
    thrower.prepare(trees, board.layout(), {}, plan);

    const double seconds = medianSeconds([&] { thrower.findCandidates({0, darts}, board); });
    const double floorSeconds = hashingSeconds(darts);
    report({.work = fmt::format("{} darts at a full slab.json", darts),
            .seconds = seconds,
            .note = fmt::format("{:.1f} times the floor of {:.3g} ms, their two hashes alone", seconds / floorSeconds,
                                1000 * floorSeconds)});
});

} // namespace
} // namespace orbfill::bench
