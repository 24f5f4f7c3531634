// Files as each format version saved them. They must open whole in every later release, so never regenerate them.
#include "tests/support/catch.hpp"

#include "packing/io/cache.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"

using namespace orbfill;

TEST_CASE("a scene and a cache of version 1 open whole, and the scene packs to the cache's spheres", "[released]") {
    const auto folder = test::sourceFolder() / "tests/released";
    const Scene scene = readSceneFile(folder / "v1-scene.json");
    CHECK(scene.rules.pinned.at(0).name == "core");
    CHECK(scene.rules.container.held.at(0).get<Nodes>("children").at(1).name == "bite");
    CHECK(scene.look.camera.yaw == 10);

    const Cache cache = readCache(folder / "v1-cache.png");
    CHECK(cache.scene == scene);
    CHECK(cache.packing.grid.extent == glm::ivec3(36, 28, 24));
    REQUIRE(cache.packing.spheres.size() == 33);
    CHECK(cache.packing.spheres.front() == Sphere{776640528, 4});
    CHECK(cache.packing.spheres.back() == Sphere{243154976, 1.7372236F});

    const Packing repacked = test::packToEnd(scene.rules).packing;
    REQUIRE(repacked.spheres.size() == cache.packing.spheres.size());
    for (std::size_t index = 0; index < repacked.spheres.size(); ++index) {
        CHECK(repacked.spheres[index].seed == cache.packing.spheres[index].seed);
        CHECK(repacked.spheres[index].radius == Approx(cache.packing.spheres[index].radius).margin(1e-3));
    }
}
