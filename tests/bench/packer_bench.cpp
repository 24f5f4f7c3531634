#include "app/pipeline/evaluator.hpp"
#include "packing/cache/seed_grid.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/spheres/audit.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/packer_baselines.hpp"
#include "tests/support/paths.hpp"

namespace orbfill::bench {
namespace {

using Overrides = std::vector<std::string>;

Rules sceneRules(std::string_view name, const Overrides& overrides = {}) {
    return readSceneFile(test::sourceFolder() / "tests/bench/scenes" / fmt::format("{}.json", name), overrides).rules;
}

class PackBench {
public:
    /// From the rules to the last sphere, with the shaders compiled.
    Row time(std::string work, const Rules& rules) {
        return finish(std::move(work), medianSeconds([&] { pack(rules); }));
    }

    Row timeWithContacts(std::string work, const Rules& rules) {
        Row row = time(std::move(work), rules);
        row.note += fmt::format(", {:.2f} contacts", audit(evaluator_.spheres().download()).contacts.value_or(0));
        return row;
    }

    Row timeWithGrid(std::string work, const Rules& rules) {
        return finish(std::move(work), medianSeconds([&] {
                          pack(rules);
                          for (const VoxelBox& band : SeedGrid::bands(evaluator_.spheres().grid().extent))
                              grid_.compute(evaluator_.spheres(), band);
                      }));
    }

private:
    void pack(const Rules& rules) {
        evaluator_.start(rules);
        evaluator_.run();
    }

    Row finish(std::string work, double seconds) const {
        const PackStatus& status = evaluator_.status();
        return {.work = std::move(work),
                .seconds = seconds,
                .note = fmt::format("{} spheres, fill {:.3f}", status.spheres, status.fill)};
    }

    Assets assets_;
    Evaluator evaluator_{assets_};
    SeedGrid grid_;
};

Row besideClassic(Row row, const Rules& rules) {
    const double rate = classicDartsPerSecond(rules);
    row.baseline = fmt::format("one dart a dispatch, extrapolated from {:.0f} darts/s", rate);
    row.baselineSeconds = rules.darts.count.value() / rate;
    return row;
}

void benchPacking() {
    PackBench bench;
    const bool software = gpu::device().software;
    const Rules few = sceneRules("slab", {"darts=131072"});
    Row row = bench.time("slab.json, 2^17 darts", few);
    row.baseline = "O(N^2) loop, one core";
    row.baselineSeconds = runPlainLoop(few).seconds;
    report(row);

    const Rules slab = sceneRules("slab", {software ? "darts=16777216" : "darts=all"});
    const std::string slabName = software ? "slab.json, 2^24 darts" : "slab.json, all seeds";
    report(besideClassic(bench.time(slabName, slab), slab));
    report(bench.timeWithGrid(slabName + ", with its grid", slab));
    if (software) {
        report(bench.time("cube.json, 2^24 darts", sceneRules("cube", {"darts=16777216"})));
    } else {
        report(besideClassic(bench.time("cube.json, all seeds", sceneRules("cube")), sceneRules("cube")));
        report(bench.timeWithGrid("cube.json, all seeds, with its grid", sceneRules("cube")));
        report(bench.time("giga.json, all seeds", sceneRules("giga")));
    }

    const Rules tight = sceneRules("slab", {"order=largest-first", software ? "darts=16777216" : "darts=all"});
    row = bench.time(slabName + ", largest-first", tight);
    if (const auto peer = runOpenVdb(tight)) {
        row.baseline = fmt::format("OpenVDB fillWithSpheres: {} spheres, fill {:.3f}", peer->spheres, peer->fill);
        row.baselineSeconds = peer->seconds;
    }
    report(row);
}

/// Changes to cube.json that the packer's constants were not chosen for. Software gets a smaller cube and fewer darts.
void benchUntuned() {
    PackBench bench;
    const bool software = gpu::device().software;
    const auto cube = [software](Overrides overrides) {
        if (software)
            overrides.insert(overrides.begin(), {"size=[200,200,200]", "darts=8000000"});
        return sceneRules("cube", overrides);
    };
    report(bench.time(software ? "200^3 block, 8 million darts" : "cube.json", cube({})));
    report(bench.time("thin block", cube({software ? "size=[1000,1000,8]" : "size=[4000,4000,8]"})));
    report(bench.time("long block", cube({software ? "size=[20000,20,20]" : "size=[60000,46,46]"})));
    report(bench.time("tiny block, 20^3", cube({"size=[20,20,20]"})));
    report(bench.time("equal radii", cube({"radius.max=1.5"})));
    report(bench.time("radius ratio of 200", cube({"radius.max=300"})));
    report(bench.time("radius ratio of 200, largest-first", cube({"radius.max=300", "order=largest-first"})));
    report(bench.time("gap of 12", cube({"gap=12"})));
    report(bench.time("a third of the free room", cube({"radius.fraction=0.33"})));
    report(bench.time("a mask that keeps 1%",
                      cube({R"(mask.field={"type": "gradient", "from": [0, -251, 0], "to": [0, 251, 0]})",
                            software ? "mask.above=0.695" : "mask.above=0.99"})));
}

void benchScaling() {
    PackBench bench;
    for (const int side :
         gpu::device().software ? std::vector{64, 138, 297} : std::vector{108, 233, 502, 640, 800, 1082, 1500}) {
        Rules rules = sceneRules("cube");
        rules.size = glm::vec3(static_cast<float>(side));
        rules.darts = {};
        report(bench.time(fmt::format("{}^3 block, default darts", side), rules));
    }
}

/// Beside the time that it takes only to throw the darts of the same scene.
void benchSettling() {
    PackBench bench;
    const auto time = [&](std::string work, Rules rules) {
        Row row = bench.timeWithContacts(std::move(work), rules);
        rules.settle = Settle::None;
        const Row darts = bench.timeWithContacts({}, rules);
        row.baseline = "darts: " + darts.note;
        row.baselineSeconds = darts.seconds;
        report(row);
    };
    const bool software = gpu::device().software;
    for (const std::string name : {"jam-10k", "jam-100k", "jam-million", "gasket", "jar"})
        if (!software || name != "jam-million")
            time(name + ".json", sceneRules(name));
    const std::string size = software ? "size=[60,60,60]" : "size=[200,200,200]";
    time("varied, radius ratio of 4", sceneRules("jam-10k", {size, "radius.max=6", "radius.variation=1"}));
    time("a ring with a noise",
         sceneRules("jam-10k", {size, "wrap=[false,false,false]", "radius.max=4",
                                R"(radius.field={"type": "perlin", "scale": 30})",
                                fmt::format(R"(container={{"type": "torus", "major": 18, "minor": 11, "scale": {}}})",
                                            software ? 1 : 3.3)}));
    if (!software) {
        time("8 million", sceneRules("jam-million", {"size=[560,560,560]"}));
        time("jar.json, 100,000 balls", sceneRules("jar", {"count=100000", "radius.min=1.6", "radius.max=1.6"}));
    }
}

/// Each run follows an edit, so it measures and builds what that edit outdates.
void benchPlacing() {
    Assets assets;
    Evaluator evaluator(assets);
    const auto time = [&](std::string work, Rules rules, const std::function<void(Rules&, int)>& edit) {
        int edits = 0;
        const double seconds = medianSeconds([&] {
            edit(rules, ++edits);
            evaluator.start(rules);
            evaluator.run();
        });
        report({std::move(work), seconds, "", 0,
                fmt::format("{} spheres, fill {:.3f}, {:.1f} contacts", evaluator.status().spheres,
                            evaluator.status().fill, audit(evaluator.spheres().download()).contacts.value_or(0))});
    };
    const auto resize = [](Rules& rules, int /*edits*/) {
        rules.radius.min *= 0.9999F;
        rules.radius.max *= 0.9999F;
    };
    const auto reseed = [](Rules& rules, int /*edits*/) { ++rules.seed; };
    const auto preset = [](const std::string& name) {
        return readSceneFile(test::sourceFolder() / "assets/presets" / (name + ".json")).rules;
    };
    if (!gpu::device().software) {
        if (exists(test::sharedFolder() / "meshes/stanford-bunny.obj"))
            time("bunny-skin.json, resized", sceneRules("bunny-skin"), resize);
        time("circles-million.json, resized", sceneRules("circles-million"), resize);
        time("the same, largest first, ratio 20",
             sceneRules("circles-million", {"order=largest-first", "radius.max=30"}), resize);
        const std::string sizes =
            R"(sizes=[{"radius": 1.5, "share": 6}, {"min": 2, "max": 3, "share": 3}, {"radius": 4.5}])";
        for (const std::string settle : {"none", "tight"})
            time("a mix of three sizes, settle " + settle, sceneRules("jam-million", {sizes, "settle=" + settle}),
                 reseed);
    }
    time("Letters, retyped", preset("letters"), [](Rules& rules, int edits) {
        rules.container.held.front().get<std::string>("text").front() = static_cast<char>('A' + edits % 8);
    });
    time("Skin, resized", preset("skin"), resize);
    time("Circles, resized", preset("circles"), resize);
    time("Mix, reseeded", preset("mix"), reseed);
    time("Layers, reseeded", preset("layers"), reseed);
    time("Layers, the second resized", preset("layers"),
         [](Rules& rules, int /*edits*/) { rules.layers.front().radius.min *= 0.9999F; });
}

const Section placing("placing", benchPlacing);
const Section settling("settling", benchSettling);
const Section packing("packing", benchPacking);
const Section untuned("packing-untuned", benchUntuned);
const Section scaling("packing-scaling", benchScaling);

} // namespace
} // namespace orbfill::bench
