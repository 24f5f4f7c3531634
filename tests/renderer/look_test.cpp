#include "tests/renderer/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include "packing/scene/scene_json.hpp"
#include "packing/spheres/seed.hpp"
#include "renderer/field_thumbnail.hpp"
#include "renderer/sphere_colours.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

using namespace orbfill;
using test::Studio;

namespace {

Node gradientAlongX(float from, float to) {
    Node gradient(*findNodeType(NodeKind::Field, "gradient"));
    gradient.get<glm::vec3>("from") = {from, 0, 0};
    gradient.get<glm::vec3>("to") = {to, 0, 0};
    return gradient;
}

} // namespace

TEST_CASE("Colours run through the palette", "[render][look]") {
    Studio studio(test::packByLoop({70, 70, 70}, 3000, 6));
    Colouring& colouring = studio.look.colour;
    colouring = {.palette = {{{0, {glm::vec3(0)}}, {1, {glm::vec3(1)}}}}, .scatter = 0, .variation = 0};
    const auto requirePlaces = [&](const auto& placeOf) {
        const auto colours = sphereColours(studio.scene, studio.spheres, studio.assets);
        REQUIRE(colours.size() == studio.packing.spheres.size());
        double worst = 0;
        for (std::size_t index = 0; index < colours.size(); ++index)
            worst = std::max(worst, std::abs(colours[index].red / 255.0 - placeOf(index)));
        CHECK(worst < 0.006);
    };
    requirePlaces(
        [&](std::size_t index) { return std::log(studio.packing.spheres[index].radius / 1.5) / std::log(4); });

    colouring.by = ColourBy::Order;
    requirePlaces([&](std::size_t index) { return std::cbrt(static_cast<double>(index) / studio.spheres.count()); });

    colouring.by = ColourBy::Position;
    const Box bounds = studio.stage().bounds();
    requirePlaces(
        [&](std::size_t index) { return (studio.centreOf(index).y - bounds.low.y) / (bounds.high.y - bounds.low.y); });

    colouring.by = ColourBy::Field;
    colouring.field.held = {gradientAlongX(-30, 30)};
    colouring.reverse = true;
    requirePlaces([&](std::size_t index) { return 0.5 - studio.centreOf(index).x / 60; });

    const test::ScratchFolder folder;
    writePicture(folder / "red on top.png", {.size = {1, 2}, .bytes = {255, 0, 0, 0, 0, 255}});
    colouring.by = ColourBy::Image;
    colouring.image.path = folder / "red on top.png";
    requirePlaces([&](std::size_t index) { return std::clamp(0.5 + studio.centreOf(index).y / 30, 0.0, 1.0); });
}

TEST_CASE("Seeds pick materials by weight, whatever their order", "[render][look]") {
    Packing packing{{glm::ivec3(64)}, {}};
    for (std::uint32_t seed = 1; seed <= 20000; ++seed)
        packing.spheres.push_back(sphereAtSeed(seed, 2, packing.grid));
    Studio studio(packing);
    studio.look.colour.by = ColourBy::Random;
    studio.look.colour.variation = 0;
    studio.look.materials = {
        {.weight = 3}, {.weight = 0}, {.weight = 1, .colour = {{1, 0, 0}}, .tint = 1}, {.weight = 0}};
    auto colours = sphereColours(studio.scene, studio.spheres, studio.assets);
    const auto first = std::count_if(colours.begin(), colours.end(), [](SphereColour c) { return c.material == 0; });
    CHECK(first == Approx(15000).margin(250));
    CHECK(std::count(colours.begin(), colours.end(), SphereColour{255, 0, 0, 2}) == 20000 - first);

    std::reverse(packing.spheres.begin(), packing.spheres.end());
    std::reverse(colours.begin(), colours.end());
    CHECK((sphereColours(studio.scene, SphereSet(packing), studio.assets) == colours));
}

TEST_CASE("Exports get the colour that pictures show", "[render][look]") {
    Studio studio(test::loneSphere(15));
    studio.makeFurnace();
    studio.look.colour = {.by = ColourBy::Random, .variation = 0.5F};
    studio.look.materials = {{.gloss = 0}};
    const SphereColour colour = sphereColours(studio.scene, studio.spheres, studio.assets).at(0);
    const glm::vec3 shown = glm::convertLinearToSRGB(studio.meanAround(studio.radiance(), studio.centreOf(0), 1));
    CHECK(glm::distance(255.0F * shown, glm::vec3(colour.red, colour.green, colour.blue)) < 1);
}

TEST_CASE("A field's thumbnail shows it across the block", "[render][look]") {
    Assets assets;
    FieldThumbnail thumbnail;
    const gpu::Texture& texture = thumbnail.draw(gradientAlongX(-50, 50), {.size = {100, 20, 50}}, assets, 10);
    REQUIRE(texture.size() == glm::ivec3(10, 5, 1));
    const auto texels = texture.read<std::uint8_t>();
    for (std::size_t x = 0; x < 10; ++x)
        CHECK(texels[4 * x] == Approx(25.5 * (static_cast<double>(x) + 0.5)).margin(1));
}

TEST_CASE("A field's thumbnail takes the plane that shows it", "[render][look]") {
    Assets assets;
    FieldThumbnail thumbnail;
    const test::ScratchFolder folder;
    writePicture(folder / "check.png", {.size = {2, 2}, .bytes = {0, 0, 0, 255, 255, 255, 255, 255, 255, 0, 0, 0}});
    const auto greysOf = [&](std::string_view field, glm::vec3 block) {
        const Rules rules = parseScene(fmt::format(R"({{"radius": {{"field": {}}}}})", field), folder.path()).rules;
        const auto texels =
            thumbnail.draw(*rules.radius.field.active(), {.size = block}, assets, 64).read<std::uint8_t>();
        std::vector<int> greys;
        for (std::size_t at = 0; at < texels.size(); at += 4)
            greys.push_back(texels[at]);
        return greys;
    };
    for (const glm::vec3 block : {glm::vec3(100), glm::vec3(100, 20, 100), glm::vec3(20, 100, 100)})
        for (const char* field :
             {R"({"type": "gradient", "from": [0, 0, -9], "to": [0, 0, 9]})",
              R"({"type": "invert", "field": {"type": "gradient", "from": [0, -9, 0], "to": [0, 9, 0]}})",
              R"({"type": "gradient", "from": [-9, 0, 0], "to": [9, 0, 0]})",
              R"({"type": "radial", "position": [0, 0, 35], "radius": 15})"}) {
            CAPTURE(field, block.x, block.y);
            const std::vector<int> greys = greysOf(field, block);
            CHECK(std::ranges::max(greys) - std::ranges::min(greys) > 180);
        }
    const auto spot = greysOf(R"({"type": "radial", "position": [30, -25, 35], "radius": 15})", glm::vec3(100));
    CHECK(std::ranges::min(spot) < 160);

    const auto image = greysOf(R"({"type": "image", "path": "check.png", "axis": "x", "width": 100})", glm::vec3(100));
    CHECK(std::vector{image.at(0), image.at(63), image.at(63UL * 64), image.back()} == std::vector{0, 255, 255, 0});
}

TEST_CASE("Camera moves keep their promises", "[render][look]") {
    const glm::vec3 block(100, 40, 70);
    Camera camera{.projection = GENERATE(Projection::Perspective, Projection::Orthographic)};
    const auto view = [&] { return View(camera, block, 1.5F); };
    const auto near = [](glm::vec2 a, glm::vec2 b) { return glm::distance(a, b) < 1e-4F; };

    const glm::vec2 place(0.8F, 0.3F);
    const Ray ray = view().ray(place);
    const glm::vec3 point = ray.origin + ray.direction * glm::dot(camera.target - ray.origin, view().forward) /
                                             glm::dot(ray.direction, view().forward);
    CHECK(near(*view().project(point), place));

    zoom(camera, view(), place, 0.4F);
    CHECK(near(*view().project(point), place));
    pan(camera, view(), {-0.2F, 0.1F});
    CHECK(near(*view().project(point), {0.6F, 0.4F}));
    orbit(camera, view(), {0.1F, 5});
    CHECK(camera.pitch == 90);

    const Box box{{10, 0, 0}, {30, 5, 90}};
    frame(camera, box, 1.5F);
    float farthest = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 at = glm::mix(box.low, box.high, glm::bvec3(corner & 1, corner & 2, corner & 4));
        const glm::vec2 offCentre = glm::abs(*view().project(at) - 0.5F);
        farthest = std::max({farthest, offCentre.x, offCentre.y});
    }
    CHECK(farthest > 0.42F);
    CHECK(farthest < 0.5F);
}
