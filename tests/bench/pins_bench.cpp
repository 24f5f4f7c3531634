#include "packing/cache/seed_table.hpp"
#include "packing/cache/snapped_spheres.hpp"
#include "packing/pins/pins.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/program_run.hpp"

#include <random>

namespace orbfill::bench {
namespace {

const glm::vec3 cube(502);

/// Each lies at random in its own cell of a lattice.
std::vector<Pin> scatteredPins(int count) {
    const int side = static_cast<int>(std::ceil(std::cbrt(count)));
    const float pitch = cube.x / static_cast<float>(side);
    std::mt19937 random(count);
    std::uniform_real_distribution<float> jitter(1.5F, pitch - 1.5F);
    std::vector<Pin> pins(count);
    for (int i = 0; i < count; ++i) {
        const glm::vec3 corner =
            glm::vec3(glm::ivec3(i % side, i / side % side, i / side / side)) * pitch - 0.5F * cube;
        pins[i] = {corner + glm::vec3{jitter(random), jitter(random), jitter(random)}, 1.5F};
    }
    return pins;
}

void timePins(int count) {
    Assets assets;
    PinPlacer placer;
    Rules rules{.size = cube, .pinned = scatteredPins(count)};
    const double placing = medianSeconds([&] {
        rules.size.x += 1; // so that nothing is remembered
        placer.place(layersOf(rules).front(), assets);
    });
    report({fmt::format("pins in the cube: {}", count), placing});
    const SphereSet pins(*placer.place(layersOf(rules).front(), assets));
    report({"  their seeds, for a cache's pixels", medianSeconds([&] { SnappedSpheres().of(pins, ignoreProgress); })});
}

void benchPins() {
    const bool software = gpu::device().software;
    const Grid grid = gridOf({.size = cube});
    const int layers = software ? 8 : static_cast<int>(cube.x);
    SeedTable table;
    report({fmt::format("the cube's seed table, {} of {} layers", layers, cube.x),
            medianSeconds([&] { table.build(grid, 0, layers); })});
    timePins(1);
    timePins(10'000);
    if (!software)
        timePins(1'000'000);
}

void timeProcess(const test::ScratchFolder& folder, const std::string& work, const std::vector<std::string>& words) {
    report({work + ", whole process", medianSeconds([&] {
                if (const test::Outcome outcome = test::runProgram(folder.path(), words); outcome.status != 0)
                    throw Error("{}", outcome.err);
            })});
}

void benchProcess() {
    const test::ScratchFolder folder;
    const std::string slab = absolute(test::sourceFolder()) / "tests/bench/scenes/slab.json";
    const std::string darts = gpu::device().software ? "darts=16777216" : "darts=all";
    timeProcess(folder, "orbfill --version", {"--version"});
    timeProcess(folder, "pack slab.json, one dart", {"pack", slab, "--set", "darts=1", "--json"});
    timeProcess(folder, "pack slab.json -o cache.png, " + darts, {"pack", slab, "--set", darts, "-o", "cache.png"});
    timeProcess(folder, "info cache.png", {"info", "cache.png"});
    timeProcess(folder, "export cache.png -o points.ply", {"export", "cache.png", "-o", "points.ply"});
    if (gpu::device().software)
        return;
    for (const std::string name : {"cube.json", "carved.json", "giga.json"})
        timeProcess(folder, "pack " + name, {"pack", std::filesystem::path(slab).replace_filename(name), "--json"});
    const std::string giga = std::filesystem::path(slab).replace_filename("giga.json");
    timeProcess(folder, "pack giga.json -o giga.png", {"pack", giga, "-o", "giga.png"});
    timeProcess(folder, "export giga.png -o points.ply", {"export", "giga.png", "-o", "points.ply"});
    timeProcess(folder, "render cache.png -o picture.jpg", {"render", "cache.png", "-o", "picture.jpg"});
}

const Section pins("pins", benchPins);
const Section process("process", benchProcess);

} // namespace
} // namespace orbfill::bench
