#include "tests/support/catch.hpp"

#include "packing/scene/scene_json.hpp"
#include "renderer/picking.hpp"
#include "tests/renderer/studio.hpp"
#include "tests/support/packing_checks.hpp"

#include <glm/glm.hpp>

using namespace orbfill;
using namespace orbfill::test;

namespace {

Packing repeated(const Packing& tile, glm::ivec3 copies) {
    Packing all{{tile.grid.extent + 2 * copies * glm::ivec3(tile.grid.tile)}, {}};
    for (int z = -copies.z; z <= copies.z; ++z)
        for (int y = -copies.y; y <= copies.y; ++y)
            for (int x = -copies.x; x <= copies.x; ++x)
                for (Sphere sphere : tile.spheres) {
                    sphere.centre += glm::dvec3(copies + glm::ivec3(x, y, z)) * tile.grid.period();
                    all.spheres.push_back(sphere);
                }
    return all;
}

} // namespace

TEST_CASE("a wrapped block seen straight on looks like the middle of many copies", "[renderer][wrap]") {
    const auto [wrap, size] = GENERATE(
        table<glm::bvec3, glm::vec3>({{{true, true, false}, {40, 30, 14}}, {{true, false, true}, {40, 14, 30}}}));
    Rules rules = parseScene(R"({"darts": 3000, "radius": {"min": 1.5, "max": 7}})").rules;
    rules.size = size;
    rules.wrap = wrap;
    Studio tiled(packToEnd(rules).packing);
    tiled.scene.rules = rules;
    tiled.look.render.samples = 64;
    frameTile(tiled.look.camera, size, wrap);
    const View view = focusedView(tiled.stage(), tiled.look.camera, 64.0F / 48);
    CHECK(view.heightAt(glm::vec3(0)) == Approx(30));
    CHECK(tileInView(view, size) == glm::vec2(40, 30));

    Studio copied(repeated(tiled.packing, 3 * glm::ivec3(wrap)));
    copied.look = tiled.look;
    copied.look.camera.distance = view.distance;
    copied.look.backdrop.ground = !wrap.y;
    const auto picture = [](Studio& studio) { return renderStill(studio.stage(), PictureFormat::Png).bytes; };
    CHECK(meanDifference(picture(tiled), picture(copied)) < 0.5);

    for (const float along : {0.2F, 0.5F, 0.7F}) {
        const auto sphereAt = [&](glm::vec2 place) {
            return pick(tiled.stage(), view, place).value_or(Pick{.index = noSphere}).index;
        };
        CHECK(sphereAt({0, along}) == sphereAt({1, along}));
        CHECK(sphereAt({along, 0}) == sphereAt({along, 1}));
    }
}

TEST_CASE("a wrapped block repeats only across a straight orthographic view", "[renderer][wrap]") {
    const auto tiled = [](const Camera& camera) { return View(camera, {40, 30, 20}, 1, glm::bvec3(true)).tiled; };
    CHECK(tiled({.yaw = 90, .pitch = 0, .projection = Projection::Orthographic}) == glm::bvec3(false, true, true));
    CHECK(tiled({.yaw = 89, .pitch = 0, .projection = Projection::Orthographic}) == glm::bvec3(false));
    CHECK(tiled({.yaw = 90, .pitch = 0}) == glm::bvec3(false));
}
