#include "tests/renderer/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include "packing/files/atomic_file.hpp"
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
