#include "tests/renderer/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include "packing/files/atomic_file.hpp"
#include "packing/scene/scene_json.hpp"
#include "renderer/picking.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>

using namespace orbfill;
using test::Studio;

namespace {

constexpr Material matt{.gloss = 0};

/// Looks along -Z at the lone sphere, with `height` world units in view.
void faceSphere(Studio& studio, float height) {
    studio.look.camera = {.target = studio.centreOf(0),
                          .yaw = 0,
                          .pitch = 0,
                          .distance = height / 2,
                          .fieldOfView = 90,
                          .projection = Projection::Orthographic};
    studio.look.render.width = studio.look.render.height = 41;
}

double rootMeanSquare(const Picture& a, const Picture& b) {
    double sum = 0;
    for (std::size_t at = 0; at < a.radiance.size(); ++at)
        sum += std::pow(a.radiance[at] - b.radiance[at], 2);
    return std::sqrt(sum / static_cast<double>(a.radiance.size()));
}

} // namespace

TEST_CASE("Every white material vanishes in a white furnace", "[render][light]") {
    Studio studio(test::packByLoop({30, 30, 30}, 12, 6));
    studio.makeFurnace();
    studio.look.render = {.width = 32, .height = 32, .samples = 16, .bounces = 64, .denoise = false};
    studio.look.camera.distance = 45.0F;
    for (const auto type : {MaterialType::Diffuse, MaterialType::Metal, MaterialType::Emissive, MaterialType::Glass})
        for (const float roughness : {0.0F, 0.4F, 1.0F}) {
            CAPTURE(type, roughness);
            studio.look.materials = {{.type = type, .roughness = roughness, .glow = 1}};
            const Picture picture = studio.radiance();
            const auto [darkest, brightest] = std::minmax_element(picture.radiance.begin(), picture.radiance.end());
            CHECK(*darkest > 0.99F);
            CHECK(*brightest < 1.01F);
        }
    // The spheres are in view.
    studio.look.materials = {{.type = MaterialType::Emissive, .glow = 0}};
    CHECK(studio.meanAround(studio.radiance(), {}, 14).g < 0.6F);
}

TEST_CASE("A lone sphere has the brightness that theory gives", "[render][light]") {
    Studio studio(test::loneSphere(10));
    studio.makeFurnace();
    faceSphere(studio, 20.5F);
    Look& look = studio.look;
    look.materials = {matt};
    look.render.samples = 64;
    const glm::vec3 centre = studio.centreOf(0);

    SECTION("its albedo under an even sky, times the exposure") {
        look.colour.palette = {{{0, {{0.4F, 0.6F, 0.8F}}}}};
        look.render.exposure = 1;
        const glm::vec3 seen = studio.meanAround(studio.radiance(), centre, 5);
        CHECK(glm::distance(seen, 2.0F * glm::vec3(0.1329F, 0.3185F, 0.6038F)) < 0.003F);
    }
    SECTION("Lambert's cosine under a sun of any size") {
        look.light.sky.strength = 0;
        for (const float size : {0.5F, 50.0F}) {
            look.light.sun = {.azimuth = 0, .elevation = 0, .strength = 2, .size = size, .colour = {}};
            const Picture picture = studio.radiance();
            CHECK(studio.meanAround(picture, centre, 1).g == Approx(2).epsilon(0.01));
            CHECK(studio.meanAround(picture, centre + glm::vec3(6, 0, 0), 1).g == Approx(2 * 0.8).epsilon(0.015));
        }
    }
    SECTION("a white glossy sphere gives back as much as a mirror") {
        // Seen from the sun, a mirror ball sends the sun's whole disc to the eye from a spot of known area.
        look.light.sky.strength = 0;
        look.light.sun = {.azimuth = 0, .elevation = 0, .strength = 1, .size = 60, .colour = {}};
        look.materials = {{.type = MaterialType::Metal, .roughness = 0, .roughnessVariation = 0}};
        const double spot = std::numbers::pi * std::pow(10 * std::sin(glm::radians(15.0)), 2);
        CHECK(studio.meanAround(studio.radiance(), centre, 10).g == Approx(4 * spot / (10.5 * 10.5)).epsilon(0.02));
    }
    SECTION("glass reflects what Fresnel's equations say") {
        // Black glass lets nothing through, which leaves ((n - 1) / (n + 1))^2 head on.
        look.colour.palette = {{{0, {glm::vec3(0)}}}};
        look.materials = {{.type = MaterialType::Glass, .roughness = 0, .roughnessVariation = 0, .refraction = 2}};
        CHECK(studio.meanAround(studio.radiance(), centre, 4).g == Approx(1.0 / 9).margin(0.006));
    }
    SECTION("a glass ball turns the sky upside down") {
        look.light.sky.horizon = {glm::vec3(0)};
        look.materials = {{.type = MaterialType::Glass, .roughness = 0, .roughnessVariation = 0}};
        const Picture picture = studio.radiance();
        const double turn = 2 * (std::asin(0.5) - std::asin(0.5 / 1.5));
        CHECK(studio.meanAround(picture, centre - glm::vec3(0, 5, 0), 1).g ==
              Approx(0.92 * std::sin(turn)).margin(0.02));
        CHECK(studio.meanAround(picture, centre + glm::vec3(0, 5, 0), 1).g < 0.05F);
    }
    SECTION("out of focus, a glow spreads but keeps its light") {
        look.light.sky.strength = 0;
        look.materials = {{.type = MaterialType::Emissive, .glow = 3}};
        faceSphere(studio, 41);
        look.camera.focus = 60.5F;
        const glm::vec3 outside = centre + glm::vec3(12, 0, 0);
        CHECK(studio.meanAround(studio.radiance(), outside, 0).g == 0);
        look.camera.aperture = 1.5F;
        const Picture blurred = studio.radiance();
        CHECK(studio.meanAround(blurred, outside, 0).g > 0.3F);
        CHECK(studio.meanAround(blurred, centre, 20).g == Approx(3 * std::numbers::pi * 100 / (41 * 41)).epsilon(0.02));
        look.camera.focus = 20.5F;
        CHECK(studio.meanAround(studio.radiance(), outside, 0).g == 0);
        look.camera.focus.reset();
        CHECK(focusedView(studio.stage(), look.camera, 1).focus == Approx(10.5));
    }
}

TEST_CASE("The ground darkens by the share of the sky that a sphere hides", "[render][light]") {
    Studio studio(test::loneSphere(10));
    studio.makeFurnace();
    faceSphere(studio, 61);
    Look& look = studio.look;
    look.camera.pitch = 90;
    look.materials = {{.type = MaterialType::Emissive, .glow = 0}};
    look.backdrop = {.colour = {}};
    look.render.samples = 256;
    const glm::vec3 point = studio.centreOf(0) + glm::vec3(61.0F * 9 / 41, -10, 0);
    const double hidden = std::pow(10 / glm::distance(point, studio.centreOf(0)), 3);
    CHECK(studio.meanAround(studio.radiance(), point, 0).g == Approx(1 - hidden).margin(0.015));

    look.render.transparent = true;
    const Picture cutOut = renderStill(studio.stage(), PictureFormat::Png);
    REQUIRE(cutOut.channels == 4);
    const auto alphaAt = [&](std::size_t x, std::size_t y) { return cutOut.bytes[4 * (41 * y + x) + 3] / 255.0; };
    CHECK(alphaAt(20, 20) == 1);
    CHECK(alphaAt(29, 20) == Approx(hidden).margin(0.015));
    CHECK(alphaAt(0, 0) < 0.03);
}

TEST_CASE("An environment with a tiny sun is found in a few samples", "[render][light]") {
    // The sun fills 2 x 2 texels on the horizon, a quarter turn from the picture's middle: towards +X.
    Picture sky{.size = {256, 128}, .radiance = std::vector<float>(256UL * 128 * 3, 0.25F)};
    for (const std::ptrdiff_t row : {63, 64})
        std::fill_n(sky.radiance.begin() + 3 * (256 * row + 191), 6, 2048.0F);
    const double fromSun = 2048 * std::pow(2 * std::numbers::pi / 128, 2) / std::numbers::pi;
    const test::ScratchFolder folder;
    writePicture(folder / "sky.hdr", sky);

    Studio studio(test::loneSphere(10));
    studio.makeFurnace();
    faceSphere(studio, 20.5F);
    studio.look.materials = {matt};
    studio.look.render.samples = 64;
    studio.look.light.environment = {.path = folder / "sky.hdr"};
    const glm::vec3 right = studio.centreOf(0) + glm::vec3(6, 0, 0);
    const glm::vec3 left = studio.centreOf(0) - glm::vec3(6, 0, 0);
    const Picture picture = studio.radiance();
    CHECK(studio.meanAround(picture, right, 3).g == Approx(0.25 + 0.6 * fromSun).epsilon(0.04));
    CHECK(studio.meanAround(picture, left, 3).g == Approx(0.25).epsilon(0.04));

    studio.look.light.environment.rotation = -90; // to +Z
    studio.look.light.environment.strength = 2;
    CHECK(studio.meanAround(studio.radiance(), studio.centreOf(0), 3).g == Approx(2 * (0.25 + fromSun)).epsilon(0.04));

    const std::string whole = readFile(folder / "sky.hdr", 1 << 20);
    for (std::size_t length = 0; length < whole.size(); length += length < 200 ? 1 : 37) {
        studio.look.light.environment.path = folder.write(fmt::format("cut{}.hdr", length), whole.substr(0, length));
        CHECK_THROWS_WITH(studio.stage(), ContainsSubstring("cut"));
    }
    studio.look.light.environment.path = folder.write("text.hdr", "not a picture");
    CHECK_THROWS_WITH(studio.stage(), ContainsSubstring("text.hdr"));
    CHECK_THROWS_WITH(studio.stage(), ContainsSubstring("text.hdr"));
    studio.look.light.environment.path.clear();
    CHECK(studio.meanAround(studio.radiance(), right, 1).g == Approx(1).epsilon(0.01));
}

TEST_CASE("A glint in glass has no noise, and a smooth edge", "[render][light]") {
    Studio studio(test::loneSphere(10));
    studio.makeFurnace();
    faceSphere(studio, 8);
    Look& look = studio.look;
    look.light.sky.strength = 0;
    look.light.sun = {.azimuth = 0, .elevation = 0, .strength = 10, .size = 40, .colour = {}};
    look.colour.palette = {{{0, {glm::vec3(0)}}}};
    look.materials = {{.type = MaterialType::Glass, .roughness = 0, .roughnessVariation = 0}};
    look.render.samples = 1;
    const glm::vec3 centre = studio.centreOf(0);
    const double glint = 0.04 * 10 / std::pow(std::sin(glm::radians(20.0)), 2);
    const Picture once = studio.radiance();
    for (const float off : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F})
        CHECK(studio.meanAround(once, centre + glm::vec3(off, off, 0), 0).g == Approx(glint).epsilon(0.01));

    // Rough glass spreads the same light.
    look.render.samples = 16;
    faceSphere(studio, 20.5F);
    look.materials.front().roughness = 0.3F;
    const double spot = std::numbers::pi * std::pow(10 * std::sin(glm::radians(10.0)), 2);
    CHECK(studio.meanAround(studio.radiance(), centre, 20).g == Approx(glint * spot / (20.5 * 20.5)).epsilon(0.06));

    // On a screen, even the brightest glint leaves the pixels that it half covers grey.
    look.materials.front().roughness = 0;
    look.light.sun.strength = 1000;
    faceSphere(studio, 8);
    const Picture shown = renderStill(studio.stage(), PictureFormat::Png);
    const auto greys = std::ranges::count_if(shown.bytes, [](int byte) { return byte > 160 && byte < 250; }) / 3;
    CHECK(greys > 12); // of about 56 on its outline
}

TEST_CASE("Frosted glass passes a lamp's light on, no more and no less", "[render][light]") {
    // The lamp fills one of the four quarters around the view, and white glass favours none of them.
    Picture sky{.size = {256, 128}, .radiance = std::vector<float>(256UL * 128 * 3)};
    for (std::ptrdiff_t row = 0; row < 64; ++row)
        std::fill_n(sky.radiance.begin() + 3 * (256 * row), 3 * 128, 4.0F);
    const test::ScratchFolder folder;
    writePicture(folder / "lamp.exr", sky);
    Studio studio(test::loneSphere(10));
    studio.makeFurnace();
    faceSphere(studio, 14);
    studio.look.light.environment.path = folder / "lamp.exr";
    studio.look.render.samples = 32;
    for (const float roughness : {0.0F, 0.25F, 0.5F}) {
        CAPTURE(roughness);
        studio.look.materials = {{.type = MaterialType::Glass, .roughness = roughness, .roughnessVariation = 0}};
        CHECK(studio.meanAround(studio.radiance(), studio.centreOf(0), 20).g == Approx(1).epsilon(0.02));
    }
}

TEST_CASE("Shaded sees through glass as the path tracer does", "[render][light]") {
    Studio studio(test::packByLoop({40, 40, 40}, 14, 9));
    studio.look.materials = {{.type = MaterialType::Glass, .roughness = 0, .roughnessVariation = 0}};
    studio.look.camera.distance = 60.0F;
    studio.look.render.samples = 16;
    Viewport viewport;
    const Picture shaded = test::converge(viewport, studio.stage(), {.size = {64, 48}});
    CHECK(test::meanDifference(shaded.bytes, renderStill(studio.stage(), PictureFormat::Png).bytes) < 5);
}

TEST_CASE("Pearl and candy keep their light, and spread it in their own ways", "[render][light]") {
    Studio studio(test::loneSphere(10));
    studio.makeFurnace();
    faceSphere(studio, 20.5F);
    Look& look = studio.look;
    look.render.samples = 32;
    const glm::vec3 centre = studio.centreOf(0);
    const auto middle = [&](const Material& material, int reach) {
        look.materials = {material};
        return studio.meanAround(studio.radiance(), centre, reach);
    };
    for (const auto type : {MaterialType::Pearl, MaterialType::Candy})
        CHECK(glm::distance(middle({.type = type, .iridescence = 1}, 20), glm::vec3(1)) < 0.01F);

    look.light.sky.strength = 0;
    look.light.sun = {.azimuth = 0, .elevation = 0, .strength = 1, .colour = {}};
    const auto colourfulness = [](glm::vec3 rgb) { return std::abs(rgb.r - rgb.g) + std::abs(rgb.g - rgb.b); };
    CHECK(colourfulness(middle({.type = MaterialType::Pearl, .iridescence = 0}, 2)) < 0.002F);
    CHECK(colourfulness(middle({.type = MaterialType::Pearl, .iridescence = 1}, 2)) > 0.3F);

    // From behind. Two fifths of what the glaze lets in go through, to a far side that faces the sun less as they
    // stray.
    look.light.sun.azimuth = 180;
    CHECK(middle({.type = MaterialType::Candy, .roughness = 0, .translucency = 0}, 2).g < 0.001F);
    const double strayed = 2 * std::log(1.36) / 0.36 - 1;
    CHECK(middle({.type = MaterialType::Candy, .translucency = 1}, 2).g == Approx(0.4 * 0.94 * strayed).epsilon(0.04));
}

TEST_CASE("Studio lights are found in a few samples, and follow the camera", "[render][light]") {
    Studio studio(test::loneSphere(10));
    studio.makeFurnace();
    faceSphere(studio, 20.5F);
    Look& look = studio.look;
    look.materials = {matt};
    const auto seenAt = [&](const Picture& picture, float across) {
        return studio.meanAround(picture, studio.centreOf(0) + across * studio.view().right, 1).g;
    };
    for (const auto setup : {StudioSetup::Softbox, StudioSetup::Rim, StudioSetup::Tent, StudioSetup::Window}) {
        CAPTURE(setup);
        look.light.studio = {.setup = setup};
        look.camera.yaw = 0;
        look.render.samples = 256;
        const Picture settled = studio.radiance();
        CHECK((seenAt(settled, 0) > 0.4F && seenAt(settled, 0) < 1.2F));
        CHECK(seenAt(settled, -9) > seenAt(settled, setup == StudioSetup::Rim ? 0 : 9));
        look.camera.yaw = 110;
        look.render.samples = 16;
        const Picture early = studio.radiance();
        CHECK(rootMeanSquare(early, settled) < 0.2);
    }
    look.light.studio = {.setup = StudioSetup::Window, .strength = 1, .rotation = 52};
    look.camera.pitch = 32; // the window is now right behind the camera, and the walls add about a quarter
    look.render.samples = 256;
    CHECK(seenAt(studio.radiance(), 0) == Approx(1.45 + 0.24 * (1 + 0.2 * 0.53) + 0.16 * 0.1).epsilon(0.04));
}

TEST_CASE("A vessel of glass passes and reflects what theory says", "[render][vessel]") {
    Studio studio(test::loneSphere(10));
    studio.makeFurnace();
    faceSphere(studio, 70);
    Look& look = studio.look;
    look.materials = {matt};
    look.vessel = {.form = GENERATE(VesselForm::Wall, VesselForm::Solid), .thickness = 3.0F, .colour = {}};
    look.render.samples = 16;
    look.render.bounces = 64;
    const glm::vec3 centre = studio.centreOf(0);
    const glm::vec3 beside = centre + glm::vec3(17, 0, 0);
    CHECK(studio.meanAround(studio.radiance(), centre, 20).g == Approx(1).epsilon(0.02));

    // Before a white backdrop in the dark, each of the block's surfaces takes 4%.
    const double surfaces = look.vessel.form == VesselForm::Wall ? 4 : 2;
    look.light.sky.strength = 0;
    look.backdrop = {.colour = {}, .ground = false};
    look.vessel.colour = {{1, 0.6F, 1}};
    const glm::vec3 seen = studio.meanAround(studio.radiance(), beside, 2);
    CHECK(seen.r == Approx(std::pow(0.96, surfaces)).epsilon(0.01));
    CHECK(seen.g / seen.r == Approx(0.3185).epsilon(0.03));

    look.vessel.colour = {};
    look.render.transparent = true;
    const Picture cutOut = renderStill(studio.stage(), PictureFormat::Exr);
    const auto pixelOf = [&](glm::vec3 point) {
        const glm::ivec2 at = *studio.view().project(point) * 41.0F;
        return 41UL * at.y + at.x;
    };
    CHECK(cutOut.radiance[4 * pixelOf(beside) + 3] == Approx(1 - std::pow(0.96, surfaces)).margin(0.05));
    CHECK(cutOut.layers->id[pixelOf(centre)] == studio.packing.spheres.front().seed);

    // The sun reaches the sphere through the surfaces before it, and so does the eye.
    look.render.transparent = false;
    look.render.bounces = 1;
    look.light.sun = {.azimuth = 30, .elevation = 0, .strength = 1, .size = 1, .colour = {}};
    CHECK(studio.meanAround(studio.radiance(), centre, 0).g ==
          Approx(std::cos(glm::radians(30.0)) * std::pow(0.96, surfaces)).epsilon(0.04));

    look.render.samples = 2;
    look.render.denoise = true;
    Viewport viewport;
    CHECK((test::converge(viewport, studio.stage(), {.size = {41, 41}, .mode = ViewportMode::PathTraced}).bytes ==
           renderStill(studio.stage(), PictureFormat::Png, {.tileSide = 21}).bytes));
}

TEST_CASE("A vessel stands around any container, and opens at its rim", "[render][vessel]") {
    Studio studio(test::loneSphere(10));
    faceSphere(studio, 41);
    Look& look = studio.look;
    look.camera.target = {};
    look.render.samples = 1;
    look.vessel = {.form = VesselForm::Wall, .thickness = 2.0F, .type = MaterialType::Diffuse};
    const test::ScratchFolder folder;
    const auto contain = [&](std::string_view shape) {
        studio.scene.rules.container =
            parseScene(fmt::format(R"({{"container": {}}})", shape), folder.path()).rules.container;
    };
    const auto frontAt = [&](int x, int y) { // the z of what shows there
        return 20.5F - renderStill(studio.stage(), PictureFormat::Exr).layers->depth[41UL * (20 - y) + 20 + x];
    };
    constexpr double clearance = 0.15;
    CHECK(frontAt(0, 0) == Approx(27 + 2).margin(clearance));

    contain(R"({"type": "sphere", "radius": 18})");
    CHECK(frontAt(12, 0) == Approx(16).margin(clearance));
    CHECK(studio.stage().bounds().low.y == Approx(-20).margin(clearance));
    look.vessel.rim = 14.0F;
    CHECK(frontAt(0, 12) == Approx(16).margin(clearance));
    CHECK(frontAt(0, 15) < -1e9F);
    look.vessel.rim.reset();
    look.section = {.mode = SectionMode::Cut};
    CHECK(frontAt(19, 0) == Approx(0).margin(0.02));
    CHECK(frontAt(15, 0) == Approx(-std::sqrt(18 * 18 - 15 * 15)).margin(2 * clearance));
    look.section = {};
    look.vessel.thickness = 55.0F;
    CHECK_THROWS_WITH(studio.stage(), ContainsSubstring("vessel.thickness"));
    look.vessel.thickness = 2.0F;

    folder.write("gem.obj", "v 18 0 0\nv 0 18 0\nv -18 0 0\nv 0 -18 0\nv 0 0 18\nv 0 0 -18\n"
                            "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6\n");
    contain(R"({"type": "mesh", "path": "gem.obj"})");
    CHECK(frontAt(5, 4) == Approx(9 + 2 * std::sqrt(3.0)).margin(2 * clearance));

    contain(R"({"type": "sphere", "radius": 18, "position": [500, 0, 0]})");
    CHECK(frontAt(14, 14) < -1e9F);
}

TEST_CASE("The denoiser brings a few samples nearer to many", "[render][light]") {
    Studio studio(test::packByLoop({40, 40, 40}, 60, 8));
    faceSphere(studio, 30);
    studio.look.camera.pitch = 30;
    studio.look.render = {.width = 96, .height = 96, .samples = 128, .denoise = false};
    const Picture reference = studio.radiance();
    studio.look.render.samples = 8;
    const double noisy = rootMeanSquare(studio.radiance(), reference);
    studio.look.render.denoise = true;
    CHECK(rootMeanSquare(studio.radiance(), reference) < 0.75 * noisy);
}
