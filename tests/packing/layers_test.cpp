#include "tests/support/catch.hpp"

#include "packing/scene/scene_json.hpp"
#include "renderer/sphere_colours.hpp"
#include "tests/support/packing_checks.hpp"

#include <glm/glm.hpp>

#include <set>

using namespace orbfill;
using namespace orbfill::test;

namespace {

/// A skin, a core of large spheres, and a dust in half of the gaps.
Scene layered(const std::vector<std::string>& overrides = {}) {
    return parseScene(R"({"size": [44, 44, 44], "container": {"type": "sphere", "radius": 21},
        "place": "surface", "inset": 1, "settle": "tight", "radius": {"min": 2.1, "max": 2.1},
        "layers": [{"radius": {"min": 4, "max": 6}, "settle": "tight"},
                   {"radius": {"max": 0.7}, "count": 1500, "gap": 0.2, "container": {"type": "plane"}}]})",
                      {}, overrides);
}

std::vector<std::pair<WorldSphere, std::uint32_t>> exported(const Packing& packing, std::uint32_t layer) {
    std::vector<std::pair<WorldSphere, std::uint32_t>> spheres;
    for (const Sphere& sphere : packing.spheres)
        if (sphere.layer == layer)
            spheres.emplace_back(toWorld(sphere, packing.grid), sphere.seed);
    return spheres;
}

} // namespace

TEST_CASE("each layer keeps its own rules, around those before it", "[layers]") {
    const Rules rules = layered().rules;
    const auto [packing, status] = packToEnd(rules);
    CHECK(packing.grid.voxel == 0.7F / 1.5F);
    CHECK(worstIntrusion(packing, rules) < 0.001);
    CHECK(std::ranges::is_sorted(packing.spheres, {}, &Sphere::layer));
    std::set<std::uint32_t> seeds;
    const std::vector<Ball> balls = ballsOf(packing);
    for (std::size_t index = 0; index < balls.size(); ++index) {
        const auto [centre, radius] = balls[index];
        seeds.insert(packing.spheres[index].seed);
        if (const std::uint32_t layer = packing.spheres[index].layer; layer == 0)
            REQUIRE(glm::length(centre) + radius == Approx(21).margin(0.02));
        else if (layer == 1)
            REQUIRE((radius > 3.9999 && glm::length(centre) + radius < 21));
        else
            REQUIRE((centre.y < -0.699 && bruteForceRoom(centre, std::span(balls).first(index), rules) > 0.699));
    }
    CHECK(seeds.size() == status.spheres);
    REQUIRE(status.layers.size() == 3);
    for (std::uint32_t layer = 0; layer < 3; ++layer)
        CHECK(exported(packing, layer).size() == status.layers[layer].spheres);
    CHECK(status.layers[1].spheres > 15);
    CHECK(status.layers[2].spheres == 1500);
    CHECK(status.fill == status.layers[1].fill);
}

TEST_CASE("a later layer neither changes nor repacks an earlier one", "[layers]") {
    const Packing whole = packToEnd(layered().rules).packing;
    const Rules edited =
        layered({GENERATE("layers.1.radius.min=0.5", "layers.1.hidden=true", "layers.1.place=flat")}).rules;
    static auto* assets = new Assets;
    static auto* evaluator = new Evaluator(*assets);
    evaluator->start(layered().rules);
    evaluator->run();
    evaluator->start(edited);
    CHECK(evaluator->status().layers.size() == (edited.layers[1].hidden ? 2 : 3));
    evaluator->run();
    const Packing& after = evaluator->spheres().download();
    CHECK(exported(after, 0) == exported(whole, 0));
    CHECK(exported(after, 1) == exported(whole, 1));
    CHECK(exported(after, 2) != exported(whole, 2));
    CHECK(exported(packToEnd(layered({"layers=[]"}).rules).packing, 0) == exported(whole, 0));

    evaluator->start(layered({"layers.0.gap=1"}).rules);
    CHECK(evaluator->status().layers.size() == 2);
    evaluator->start(layered({"seed=5"}).rules);
    CHECK(evaluator->status().layers.size() == 1);
}

TEST_CASE("a hidden layer leaves its room to the next, and the others keep their numbers", "[layers]") {
    const Packing packing = packToEnd(layered({"hidden=true", "layers.0.hidden=true"}).rules).packing;
    CHECK(exported(packing, 2).size() == packing.spheres.size());
    CHECK(packing.spheres.size() == 1500);
}

TEST_CASE("messages name the layer", "[layers]") {
    CHECK_THROWS_WITH(layered({"voxel=1"}), ContainsSubstring("layers[1].radius.min"));
    CHECK_THROWS_WITH(layered({"layers.0.layers=[]"}), ContainsSubstring("layers[0]"));
    CHECK_THROWS_WITH(packToEnd(layered({R"(layers.0.sizes=[{"radius": 22}])"}).rules),
                      ContainsSubstring("layers[0].sizes[0].radius"));
    std::vector<std::string> many;
    for (int layer = 2; layer < 16; ++layer)
        many.push_back(fmt::format("layers.{}.count=1", layer));
    CHECK_THROWS_WITH(layered(many), ContainsSubstring("layers: the list has 16 items, past the limit of 15"));
    CHECK_THROWS_WITH(
        layered({"layers.0.materials=[{},{},{},{},{},{},{},{}]", "layers.1.materials=[{},{},{},{},{},{},{},{}]"}),
        ContainsSubstring("layers[1].materials") && ContainsSubstring("limit of 16"));

    const Rules full = layered({"layers.0.radius.min=20", "layers.0.radius.max=20", "layers.0.name=Core"}).rules;
    const PackStatus status = packToEnd(full).status;
    CHECK(fellShort(status, full));
    CHECK_THAT(explainStop(status, full).text(),
               ContainsSubstring("Core: Nothing fits") && ContainsSubstring("layers[0].radius.min"));
}

TEST_CASE("layers are saved whole, and their paint costs no packing", "[layers]") {
    const Scene scene = layered({"layers.1.colour.by=random", "layers.1.materials.0.type=metal"});
    CHECK(parseScene(formatScene(scene)) == scene);
    CHECK((!scene.rules.layers[0].hasColour && scene.rules.layers[1].hasColour));
    CHECK(effectOfChange(layered(), scene) == Effect::Redraw);
    CHECK(effectOfChange(layered(), layered({"layers.0.colour={}"})) == Effect::Redraw);
}

TEST_CASE("paint goes by layer, size or field, in exact swatches", "[layers]") {
    const SphereSet spheres(packToEnd(layered().rules).packing);
    const Packing& packing = spheres.download();
    Assets assets;
    const auto check = [&](std::vector<std::string> overrides,
                           const std::function<bool(const Sphere&, SphereColour)>& holds) {
        overrides.insert(overrides.begin(), {"materials=[{},{}]", "colour.swatches=true",
                                             R"(colour.palette=["#102030","#ff8000","#00a0b1"])"});
        CAPTURE(overrides);
        const std::vector<SphereColour> colours = sphereColours(layered(overrides), spheres, assets);
        for (std::size_t index = 0; index < colours.size(); ++index)
            REQUIRE(holds(packing.spheres[index], colours[index]));
    };
    const auto rgb = [](SphereColour colour) { return colour.red << 16 | colour.green << 8 | colour.blue; };
    std::map<int, double> shares;
    check({"colour.by=random"},
          [&](const Sphere&, SphereColour colour) { return (shares[rgb(colour)] += 1.0 / spheres.count()) > 0; });
    REQUIRE(shares.size() == 3);
    for (const int swatch : {0x102030, 0xff8000, 0x00a0b1})
        CHECK(shares[swatch] == Approx(1.0 / 3).margin(0.04));

    check({"colour.by=layer", "material_choice.by=layer"}, [&](const Sphere& sphere, SphereColour colour) {
        return rgb(colour) == std::array{0x102030, 0xff8000, 0x00a0b1}[sphere.layer] &&
               colour.material == sphere.layer % 2;
    });
    check({"material_choice.by=radius", "materials.0.weight=2"},
          [](const Sphere& sphere, SphereColour colour) { return colour.material == (sphere.layer == 1); });
    check({"material_choice.by=field",
           R"(material_choice.field={"type": "gradient", "from": [-1, 0, 0], "to": [1, 0, 0]})"},
          [&](const Sphere& sphere, SphereColour colour) {
              return colour.material == (toWorld(sphere, packing.grid).centre.x > 0);
          });
    check({R"(layers.0.colour={"palette": ["#123456"], "swatches": true})", "layers.1.materials=[{}]"},
          [&](const Sphere& sphere, SphereColour colour) {
              return (rgb(colour) == 0x123456) == (sphere.layer == 1) && (colour.material == 2) == (sphere.layer == 2);
          });
}
