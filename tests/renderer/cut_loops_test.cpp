// Mesa 22 cuts the loops of all these cases short. Other drivers must simply get them right.
#include "tests/renderer/studio.hpp"
#include "tests/support/catch.hpp"

#include "packing/scene/scene_json.hpp"
#include "packing/spheres/seed.hpp"
#include "renderer/field_thumbnail.hpp"
#include "renderer/parts/stage_parts.hpp"
#include "renderer/picking.hpp"
#include "renderer/sphere_colours.hpp"
#include "tests/support/packing_checks.hpp"

using namespace orbfill;
using test::Studio;

namespace {

void requireRightOrRefused(const std::function<bool()>& isRight, const std::string& cause) {
    if (test::driverCutsLoops())
        CHECK_THROWS_WITH(isRight(), ContainsSubstring(cause) && ContainsSubstring("use a GPU"));
    else
        CHECK(isRight());
}

} // namespace

TEST_CASE("A colour field too long for a driver's loops is an error, never a wrong colour", "[render][loops]") {
    // Each cell holds the same speck over and over, which is no different from holding it once.
    const auto colouringOf = [](int specks) {
        std::string children = R"({"type": "sphere", "radius": 0.01, "position": [1.9, 0, 0]})";
        for (int speck = 1; speck < specks; ++speck)
            children += R"(, {"type": "sphere", "radius": 0.01, "position": [1.9, 0, 0]})";
        constexpr std::string_view scene = R"({{"colour": {{"by": "field", "field": {{"type": "worley", "scale": 20,
            "octaves": 8, "roughness": 1, "rotate": 1, "cell": {{"type": "union", "children": [{}]}}}}}}}})";
        return parseScene(fmt::format(scene, children)).look.colour;
    };
    Studio studio(test::packByLoop({40, 40, 40}, 16, 2));
    const auto colours = [&](int specks) {
        studio.look.colour = colouringOf(specks);
        return sphereColours(studio.scene, studio.spheres, studio.assets);
    };
    const auto right = colours(2);
    requireRightOrRefused([&] { return colours(400) == right; }, "colour.field");

    FieldThumbnail thumbnail;
    const auto preview = [&](int specks) {
        return thumbnail.draw(*colouringOf(specks).field.active(), {}, studio.assets, 8).read<std::uint8_t>();
    };
    const auto rightPreview = preview(2);
    requireRightOrRefused([&] { return preview(400) == rightPreview; }, "the field");
}

TEST_CASE("A ray too long for a driver's loops is an error, never a wrong sphere", "[render][loops]") {
    // The ray passes close by 60,000 spheres, each in several cells, and then meets the last.
    const glm::ivec3 extent(11, 11, 400);
    Packing packing{{extent}, {}};
    for (std::uint32_t seed = 1; packing.spheres.size() < 60000; ++seed)
        if (seedCentre(seed, extent).z > 20)
            packing.spheres.push_back(sphereAtSeed(seed, 3, packing.grid));
    std::uint32_t last = 1;
    while (seedCentre(last, extent).z > 10)
        ++last;
    packing.spheres.push_back(sphereAtSeed(last, 5, packing.grid));
    Studio studio(packing);
    studio.look.backdrop.ground = false;
    studio.look.camera = {.target = studio.centreOf(60000) * glm::vec3(1, 1, 0) + glm::vec3(4.3F, 0, 0),
                          .yaw = 0,
                          .pitch = 0,
                          .distance = 3000.0F,
                          .fieldOfView = 1};
    studio.look.render.width = studio.look.render.height = 1;
    for (const ViewportMode mode : {ViewportMode::Shaded, ViewportMode::PathTraced})
        requireRightOrRefused([&] { return test::spheresSeen(studio, mode).at(0) == 60000; }, "rays");
    requireRightOrRefused([&] { return pick(studio.stage(), studio.view(), glm::vec2(0.5F)).value().index == 60000; },
                          "rays");
}

TEST_CASE("Paths too long for one run of a shader keep all their light", "[render][loops]") {
    // A thousand copies of each sphere look like one, and make every bounce long.
    Packing packing = test::packByLoop({34, 34, 34}, 20, 8);
    const std::vector<Sphere> once = packing.spheres;
    for (int copy = 1; copy < 1000; ++copy)
        packing.spheres.insert(packing.spheres.end(), once.begin(), once.end());
    const auto radianceOf = [](const Packing& shown) {
        Studio studio(shown);
        studio.makeFurnace();
        studio.look.light.sky.zenith = {{1, 0, 0}};
        studio.look.materials = {{.roughnessVariation = 0}};
        studio.look.render.width = studio.look.render.height = 24;
        studio.look.render.samples = 2;
        studio.look.render.bounces = 64;
        // Only some drivers need it, but it must be valid for all.
        CHECK_NOTHROW(studio.stage().parts().pathFollower("render/cut_paths.comp.glsl", allSpheres, studio.view()));
        return studio.radiance().radiance;
    };
    const auto right = radianceOf({packing.grid, once});
    const auto crowded = radianceOf(packing);
    int wrong = 0;
    for (std::size_t at = 0; at < right.size(); ++at)
        wrong += std::abs(crowded[at] - right[at]) > 0.01F ? 1 : 0;
    CHECK(wrong <= 6); // rounding may send a path or two another way
}
