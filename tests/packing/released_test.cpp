// Files as each format version saved them. They must open whole in every later release, so never regenerate them.
#include "tests/support/catch.hpp"

#include "packing/cache/cache.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/spheres/seed.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"

using namespace orbfill;

namespace {

const std::filesystem::path folder = test::sourceFolder() / "tests/released";

/// Devices round differently.
void checkPacksTo(const Rules& rules, const Packing& expected) {
    const Packing repacked = test::packToEnd(rules).packing;
    REQUIRE(repacked.spheres.size() == expected.spheres.size());
    for (std::size_t index = 0; index < repacked.spheres.size(); ++index) {
        CHECK(repacked.spheres[index].seed == expected.spheres[index].seed);
        CHECK(repacked.spheres[index].centre == expected.spheres[index].centre);
        CHECK(repacked.spheres[index].radius == Approx(expected.spheres[index].radius).margin(1e-3));
    }
}

} // namespace

TEST_CASE("a scene and a cache of version 1 open whole", "[released]") {
    const Scene scene = readSceneFile(folder / "v1-scene.json");
    CHECK(scene.rules.pinned.at(0).name == "core");
    CHECK(scene.rules.container.held.at(0).get<Nodes>("children").at(1).name == "bite");
    CHECK(scene.look.camera.yaw == 10);

    const Cache cache = readCache(folder / "v1-cache.png");
    const Grid& grid = cache.packing.grid;
    const std::vector<Sphere>& spheres = cache.packing.spheres;
    CHECK(cache.scene == scene);
    CHECK(grid.extent == glm::ivec3(36, 28, 24));
    REQUIRE(spheres.size() == 33);
    CHECK(spheres.front() == sphereAtSeed(776640528, 4, grid));
    CHECK(spheres.back() == sphereAtSeed(243154976, 1.7372236F, grid));
}

TEST_CASE("a scene of version 1 with no pins packs to the spheres of its cache", "[released]") {
    const Cache cache = readCache(folder / "v1-unpinned-cache.png");
    checkPacksTo(cache.scene.value().rules, cache.packing);
}

TEST_CASE("a cache of version 2 opens whole, and its scene packs to its spheres", "[released]") {
    const Cache cache = readCache(folder / "v2-cache.png");
    CHECK(cache.scene == readSceneFile(folder / "v1-scene.json"));
    CHECK((toWorld(cache.packing.spheres.at(0), cache.packing.grid) == WorldSphere{{-5, 0, 0}, 4}));
    checkPacksTo(cache.scene.value().rules, cache.packing);
}

TEST_CASE("a cache of version 3 opens whole, with its pieces' meshes and poses", "[released]") {
    const Cache cache = readCache(folder / "v3-cache.png");
    const Packing& packing = cache.packing;
    CHECK(cache.scene.value().rules.pieces.at(0).form == PieceForm::Octahedron);
    REQUIRE(packing.spheres.size() == 9);
    CHECK(packing.pieceAt(4) == nullptr);
    CHECK(packing.pieceAt(3)->mesh->triangles.size() == 8);
    CHECK(packing.poses[0].turn == glm::vec4(0.7494255F, -0.49999544F, 0.17313157F, -0.39798442F));
    CHECK(packing.volume() == Approx(4 * 4.0 / 3 * 216 + 5 * sphereVolume(3)));
}
