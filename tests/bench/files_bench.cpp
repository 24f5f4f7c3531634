#include "app/pipeline/evaluator.hpp"
#include "app/pipeline/outputs.hpp"
#include "packing/cache/cache.hpp"
#include "packing/cache/seed_grid.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/spheres/audit.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/png_files.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

namespace orbfill::bench {
namespace {

namespace fs = std::filesystem;

std::string sizeOf(const fs::path& path) {
    return fmt::format("{:.1f} MB", static_cast<double>(file_size(path)) / 1e6);
}

/// A benchmark scene, packed; with `softwareDarts` on software GL.
struct Packed {
    Packed(const std::string& sceneName, const std::string& softwareDarts, std::vector<std::string> overrides = {})
        : name(sceneName) {
        if (gpu::device().software)
            overrides.push_back("darts=" + softwareDarts);
        scene = readSceneFile(test::sourceFolder() / "tests/bench/scenes" / (sceneName + ".json"), overrides);
        evaluator.start(scene.rules);
        evaluator.run();
    }

    double write(const fs::path& path, const MeshOptions& options = {}) {
        return medianSeconds([&] { writeOutput(path, scene, evaluator.spheres(), assets, options); });
    }

    std::string name;
    Scene scene;
    Assets assets;
    Evaluator evaluator{assets};
};

void gridAndAudit(const Packed& packed) {
    const SphereSet& spheres = packed.evaluator.spheres();
    const auto computeGrid = [&] {
        SeedGrid grid;
        for (const VoxelBox& band : SeedGrid::bands(spheres.grid().extent))
            grid.compute(spheres, band);
    };
    report({packed.name + ": seed grid, left on the GPU", medianSeconds(computeGrid)});
    const Packing packing = spheres.download();
    report({.work = packed.name + ": audit",
            .seconds = medianSeconds([&] { audit(packing); }),
            .note = fmt::format("{} spheres", spheres.count())});
}

void slabAgainstStb(const test::ScratchFolder& folder) {
    Packed slab("slab", "16777216");
    const fs::path ours = folder / "ours.png";
    const fs::path theirs = folder / "stb.png";
    const double written = slab.write(ours);
    const test::RgbaImage image = test::readWithStb(ours);
    const double stbWritten = onceSeconds([&] {
        stbi_write_png(theirs.c_str(), static_cast<int>(image.width), static_cast<int>(image.height), 4,
                       image.pixels.data(), 0);
    });
    report({"slab: write the cache, grid included", written, "stb_image_write, given the pixels", stbWritten,
            fmt::format("{} against {}", sizeOf(ours), sizeOf(theirs))});
    for (const fs::path& path : {ours, theirs}) {
        const auto stbRead = [&] {
            int width = 0;
            int height = 0;
            stbi_image_free(stbi_load(path.c_str(), &width, &height, nullptr, 4));
        };
        report({path == ours ? "slab: read the cache to spheres" : "slab: read stb's file, depth worked out",
                medianSeconds([&] { readCache(path); }), "stb_image, to pixels", medianSeconds(stbRead)});
    }
    gridAndAudit(slab);
    for (const char* name : {"slab.vox", "slab.stl", "slab.obj"}) {
        const double seconds = slab.write(folder / name, {.detail = 0});
        report({.work = fmt::format("export {}", name), .seconds = seconds, .note = sizeOf(folder / name)});
    }
}

void millionSpheres(const test::ScratchFolder& folder) {
    Packed cube("cube", "16777216", {"radius.max=3", "count=1000000"});
    cube.name = "a million spheres in the cube";
    for (const char* extension : {".ply", ".csv", ".usda", ".glb"}) {
        const fs::path path = folder / fmt::format("million{}", extension);
        const double seconds = cube.write(path);
        report({.work = fmt::format("{}: write {}", cube.name, extension), .seconds = seconds, .note = sizeOf(path)});
    }
    if (gpu::device().software)
        return;
    const double written = cube.write(folder / "million.png");
    report({.work = cube.name + ": write .png", .seconds = written, .note = sizeOf(folder / "million.png")});
    report({cube.name + ": read .png", medianSeconds([&] { readCache(folder / "million.png"); })});
    gridAndAudit(cube);
}

const Section files("files", [] {
    const test::ScratchFolder folder;
    slabAgainstStb(folder);
    millionSpheres(folder);
});

} // namespace
} // namespace orbfill::bench
