#include "tests/renderer/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/png_files.hpp"

#include "packing/cache/cache.hpp"
#include "packing/scene/scene_json.hpp"
#include "renderer/parts/stage_parts.hpp"
#include "renderer/picking.hpp"

#include <bit>
#include <numeric>

using namespace orbfill;
using test::converge;
using test::noSphere;
using test::spheresSeen;
using test::Studio;

namespace {

constexpr ViewportMode seedGrid = ViewportMode::SeedGrid;

/// So full that nearly every sphere touches another, and most are the least that a voxel allows.
Packing fullBlock() {
    const Scene scene = parseScene(R"({"size": [71, 48, 55], "darts": 3000000, "radius": {"min": 1.5, "max": 8}})");
    return test::packToEnd(scene.rules).packing;
}

/// Of the pixels that show a sphere.
double shareUnlikeShaded(Studio& studio, std::uint32_t shown = allSpheres) {
    studio.look.render.width = 480;
    studio.look.render.height = 360;
    const auto shaded = spheresSeen(studio, ViewportMode::Shaded, shown);
    const auto walked = spheresSeen(studio, seedGrid, shown);
    const auto covered = std::ssize(shaded) - std::count(shaded.begin(), shaded.end(), noSphere);
    REQUIRE(covered > std::ssize(shaded) / 20);
    return std::inner_product(shaded.begin(), shaded.end(), walked.begin(), 0.0, std::plus(), std::not_equal_to()) /
           static_cast<double>(covered);
}

std::vector<std::uint32_t> pixelsOfCache(const Packing& packing) {
    const test::ScratchFolder folder;
    writeCache(folder / "cache.png", SphereSet(packing), {});
    return test::readWithLibpng(folder / "cache.png").pixels;
}

} // namespace

TEST_CASE("The seed grid shows another sphere than Shaded on under 1 pixel in 1,000", "[render][seed grid]") {
    Studio studio(fullBlock());
    Camera& camera = studio.look.camera;
    CHECK(shareUnlikeShaded(studio) < 0.001);
    CHECK(shareUnlikeShaded(studio, 200) < 0.001);
    for (const SectionMode mode : {SectionMode::Cut, SectionMode::Hide}) {
        studio.look.section = {mode, {1, 2, 3}, 4};
        CHECK(shareUnlikeShaded(studio) < 0.001);
    }
    studio.look.section = {};
    for (const Projection projection : {Projection::Orthographic, Projection::Perspective})
        for (const glm::vec2 turn : {glm::vec2(90, 0), {0, 90}, {45, 0}, {16, 0}, {3, 2}}) {
            camera = {.yaw = turn.x, .pitch = turn.y, .projection = projection};
            CAPTURE(projection, turn.x, turn.y);
            CHECK(shareUnlikeShaded(studio) < 0.001);
        }
    camera = {.target = studio.centreOf(0), .distance = 0.5F, .fieldOfView = 100};
    CHECK(shareUnlikeShaded(studio) < 0.001);
}

TEST_CASE("The seed grid shows a foreign cache as Shaded does", "[render][seed grid][.outside]") {
    Studio foreign(readCache(test::sharedFolder() / "caches/jbde_mesa.png", 64).packing);
    CHECK(shareUnlikeShaded(foreign) < 0.001);
}

TEST_CASE("The seed grid's voxels are the cache's pixels, as spheres come and go", "[render][seed grid]") {
    // The second takes two bands.
    const glm::ivec3 extent = GENERATE(glm::ivec3(45, 38, 51), glm::ivec3(261, 130, 131));
    Studio studio(test::packByLoop(extent, 3000, 9));
    studio.packing.spheres.front().centre.x += 0.5; // as a pin, which the pixels snap to a seed
    studio.packing.spheres.front().radius -= 0.5;
    const std::span<const Sphere> all = studio.packing.spheres;
    const Packing first{studio.packing.grid, {all.begin(), all.begin() + 30}};
    const auto voxelsShown = [&](std::uint32_t shown) {
        spheresSeen(studio, seedGrid, shown);
        return studio.stage().parts().seedVolume.value().pixels().read<std::uint32_t>();
    };
    const auto firstPixels = pixelsOfCache(first);
    studio.spheres = SphereSet(first);
    CHECK((voxelsShown(allSpheres) == firstPixels));
    studio.spheres.copyUpTo(SphereSet(studio.packing), all.size());
    CHECK((voxelsShown(allSpheres) == pixelsOfCache(studio.packing)));
    CHECK((voxelsShown(30) == firstPixels));
}

TEST_CASE("The seed grid draws what its voxels say, and nothing else", "[render][seed grid]") {
    Studio studio(test::loneSphere(16));
    studio.look.camera = {.yaw = 0, .pitch = 0, .projection = Projection::Orthographic};
    studio.look.render.width = studio.look.render.height = 200;
    const auto covered = [&] {
        const auto seen = spheresSeen(studio, seedGrid);
        return static_cast<double>(std::count(seen.begin(), seen.end(), 0));
    };
    const double whole = covered();
    REQUIRE(whole > 5000);

    auto& voxels = const_cast<gpu::Texture&>(studio.stage().parts().seedVolume.value().pixels());
    auto pixels = voxels.read<glm::uvec2>();
    for (glm::uvec2& voxel : pixels)
        voxel.x = std::bit_cast<std::uint32_t>(8.0F);
    voxels.write(pixels);
    CHECK(covered() == Approx(whole / 4).epsilon(0.02));
    for (glm::uvec2& voxel : pixels)
        voxel.y = 0;
    voxels.write(pixels);
    CHECK(covered() == 0);
}

TEST_CASE("The seed grid is lit like Shaded, and shows and picks spheres whatever the form", "[render][seed grid]") {
    Studio studio(test::packByLoop({44, 40, 42}, 1500, 7));
    studio.look.colour.by = ColourBy::Order;
    studio.look.materials = {{}, {.type = MaterialType::Metal}, {.type = MaterialType::Glass}};
    Viewport viewport;
    const Picture shaded = converge(viewport, studio.stage(), {.size = {64, 48}});
    studio.look.form = Form::Torus;
    const Picture walked = converge(viewport, studio.stage(), {.size = {64, 48}, .mode = seedGrid});
    CHECK(test::meanDifference(walked.bytes, shaded.bytes) < 0.1);

    const auto seen = spheresSeen(studio, seedGrid);
    for (int x = 0; x < 64; ++x) {
        const glm::vec2 place = (glm::vec2(x, 24) + 0.5F) / glm::vec2(64, 48);
        const auto picked = pick(studio.stage(), studio.view(), place, allSpheres, Walk::Voxels);
        CHECK((picked ? picked->index : noSphere) == seen[24 * 64 + x]);
    }
}

TEST_CASE("The seed grid takes memory only while it shows, and says when it is too large", "[render][seed grid]") {
    Studio studio(test::packByLoop({200, 100, 100}, 100, 7));
    Viewport viewport;
    const ViewportOptions shaded{.size = {32, 24}};
    const ViewportOptions walked{.size = {32, 24}, .mode = seedGrid};
    const Picture before = converge(viewport, studio.stage(), shaded);
    const std::uint64_t used = gpu::Context::current().memoryInUse();
    constexpr std::uint64_t slack = 1 << 16;
    converge(viewport, studio.stage(), walked);
    CHECK(gpu::Context::current().memoryInUse() > used + 8 * studio.packing.grid.voxelCount());
    converge(viewport, studio.stage(), shaded);
    CHECK(gpu::Context::current().memoryInUse() < used + slack);

    const std::uint64_t limit = gpu::device().memoryLimit;
    gpu::Context::current().limitMemory(used + (20 << 20));
    CHECK_THROWS_WITH(converge(viewport, studio.stage(), walked),
                      ContainsSubstring("too large to show, at 200 x 100 x 100 voxels and 23 MiB") &&
                          ContainsSubstring("radius.min"));
    gpu::Context::current().limitMemory(limit);
    CHECK(gpu::Context::current().memoryInUse() < used + slack);
    CHECK((converge(viewport, studio.stage(), shaded).bytes == before.bytes));

    const int longest = gpu::device().max3dTextureSize;
    studio.spheres = SphereSet(test::packByLoop({longest + 1, 12, 12}, 100, 2));
    CHECK_THROWS_WITH(converge(viewport, studio.stage(), walked),
                      ContainsSubstring("too large") && ContainsSubstring(fmt::format("limit of {}", longest)));
}
