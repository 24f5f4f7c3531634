#include "tests/renderer/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include "packing/files/atomic_file.hpp"
#include "renderer/still.hpp"
#include "renderer/viewport.hpp"

#include <stb_image.h>

#include <random>
#include <set>

using namespace orbfill;
using namespace std::chrono_literals;
using test::converge;
using test::meanDifference;
using test::Studio;

namespace {

Packing someSpheres() {
    return test::packByLoop({44, 40, 42}, 1500, 7);
}

} // namespace

TEST_CASE("A still is the same in tiles, in any steps, and in the viewport", "[render][pictures]") {
    Studio studio(someSpheres());
    studio.look.render.width = 101;
    studio.look.render.height = 67;
    studio.look.camera.aperture = 0.3F;
    const Picture whole = studio.radiance();
    CHECK((renderStill(studio.stage(), PictureFormat::Hdr, {.tileSide = 37}).radiance == whole.radiance));

    std::vector<double> progress;
    const Picture stepped = renderStill(studio.stage(), PictureFormat::Png, {.tileSide = 60, .stepTime = 0s},
                                        [&](double fraction) { progress.push_back(fraction); });
    CHECK(progress.size() > 9);
    CHECK(std::is_sorted(progress.begin(), progress.end()));
    CHECK(progress.back() == 1);

    Viewport viewport;
    CHECK((converge(viewport, studio.stage(), {.size = {101, 67}, .mode = ViewportMode::PathTraced}).bytes ==
           stepped.bytes));
    CHECK((viewport.screenshot(PictureFormat::Hdr).radiance == whole.radiance));
}

TEST_CASE("Stills are written as PNG, JPEG and HDR", "[render][pictures]") {
    Studio studio(someSpheres());
    studio.look.backdrop = {.colour = {glm::vec3(255, 128, 10) / 255.0F}, .ground = false};
    const test::ScratchFolder folder;
    const Picture expected = renderStill(studio.stage(), PictureFormat::Png);
    CHECK(std::vector<int>(expected.bytes.begin(), expected.bytes.begin() + 3) == std::vector{255, 128, 10});

    for (const auto& [name, tolerance] : {std::pair{"a.png", 0.0}, {"b.JPG", 4.0}, {"c.hdr", 8.0}}) {
        writeStill(folder / name, studio.stage());
        glm::ivec2 size;
        const std::unique_ptr<stbi_uc, void (*)(void*)> read(
            stbi_load((folder / name).c_str(), &size.x, &size.y, nullptr, 3), stbi_image_free);
        REQUIRE(read);
        REQUIRE(size == expected.size);
        CHECK(meanDifference({read.get(), read.get() + expected.bytes.size()}, expected.bytes) <= tolerance);
    }
    CHECK_THROWS_WITH(writeStill(folder / "a.tiff", studio.stage()), ContainsSubstring(".png"));

    const auto kept = folder.write("kept.png", "old");
    CHECK_THROWS_AS(writeStill(kept, studio.stage(), {}, [](double) { throw Cancelled(); }), Cancelled);
    CHECK(readFile(kept, 100) == "old");
    const Picture large{.size = {3000, 3000}, .bytes = std::vector<std::uint8_t>(3UL * 3000 * 3000)};
    CHECK_THROWS_AS(writePicture(kept, large, [](double) { throw Cancelled(); }), Cancelled);
    CHECK(readFile(kept, 100) == "old");

    studio.look.render = {.width = maxPictureSide, .height = 1, .samples = 1};
    CHECK(renderStill(studio.stage(), PictureFormat::Png).bytes.size() == 3UL * maxPictureSide);
    ++studio.look.render.width;
    CHECK_THROWS_WITH(studio.radiance(), ContainsSubstring("16384"));
}

TEST_CASE("A PNG of many batches reads back exactly, and smooth shading takes little room", "[render][pictures]") {
    const test::ScratchFolder folder;
    Picture picture{.size = {701, 1103}, .channels = GENERATE(3, 4)};
    std::mt19937 random(1);
    for (int y = 0; y < picture.size.y; ++y)
        for (int x = 0; x < picture.size.x * picture.channels; ++x)
            picture.bytes.push_back(y % 100 == 0 ? random() : (x * x + 3 * y * y) / 5000);
    writePicture(folder / "a.png", picture);
    glm::ivec3 found;
    const std::unique_ptr<stbi_uc, void (*)(void*)> read(
        stbi_load((folder / "a.png").c_str(), &found.x, &found.y, &found.z, 0), stbi_image_free);
    REQUIRE(found == glm::ivec3(picture.size, picture.channels));
    CHECK(std::equal(picture.bytes.begin(), picture.bytes.end(), read.get()));
    CHECK(file_size(folder / "a.png") < picture.bytes.size() / 3);
}

TEST_CASE("A renderer that is used again gives the pictures of a new one", "[render][pictures]") {
    Studio studio(someSpheres());
    StillRenderer renderer;
    for (const std::uint32_t width : {64, 30, 64}) {
        studio.look.render.width = width;
        studio.look.camera.yaw += 20;
        CHECK((renderer.render(studio.stage(), PictureFormat::Png).bytes ==
               renderStill(studio.stage(), PictureFormat::Png).bytes));
    }
}

TEST_CASE("The viewport refines, rests, and starts over on a change", "[render][pictures]") {
    Studio studio(someSpheres());
    Viewport viewport;
    ViewportOptions options{.size = {64, 48}};
    const Picture shaded = converge(viewport, studio.stage(), options);
    CHECK(viewport.samples() == viewport.sampleGoal());
    studio.look.render.samples = 32;
    CHECK(meanDifference(shaded.bytes, renderStill(studio.stage(), PictureFormat::Png).bytes) < 6);

    converge(viewport, studio.stage(), options);
    const auto plain = viewport.texture().read<std::uint8_t>();
    options.highlighted = 0;
    viewport.draw(studio.stage(), options, 0s);
    CHECK(viewport.converged());
    CHECK((viewport.texture().read<std::uint8_t>() != plain));
    CHECK((viewport.screenshot().bytes == shaded.bytes));

    const std::uint64_t compiled = gpu::Program::compileCount();
    studio.look.camera.yaw += 90;
    studio.look.light.sun.size = 3;
    studio.look.materials.push_back({.type = MaterialType::Metal});
    studio.look.colour.by = ColourBy::Random;
    viewport.draw(studio.stage(), options, 0s);
    CHECK_FALSE(viewport.converged());
    CHECK(meanDifference(viewport.screenshot().bytes, shaded.bytes) > 4);
    CHECK(gpu::Program::compileCount() == compiled);

    options.renderScale = 0.5F;
    CHECK(converge(viewport, studio.stage(), options).size == glm::ivec2(32, 24));

    studio.spheres = SphereSet();
    const Picture empty = converge(viewport, studio.stage(), {.size = {8, 8}});
    CHECK(std::set(empty.bytes.begin(), empty.bytes.end()).size() == 3);
}

TEST_CASE("The viewport shows the container and slices of the grid", "[render][pictures]") {
    Studio studio(test::loneSphere(10));
    studio.look.camera = {.yaw = 0, .pitch = 0, .projection = Projection::Orthographic};
    studio.look.backdrop.ground = false;
    Viewport viewport;
    const auto pixelAt = [&](const Picture& picture, glm::vec3 point) {
        const glm::ivec2 at = *studio.view().project(point) * glm::vec2(picture.size);
        const std::uint8_t* rgb = &picture.bytes.at(3UL * (at.y * picture.size.x + at.x));
        return glm::ivec3(rgb[0], rgb[1], rgb[2]);
    };
    const glm::vec3 centre = studio.centreOf(0);

    SECTION("container") {
        Node ball(*findNodeType(NodeKind::Shape, "sphere"));
        ball.get<float>("radius") = 20;
        studio.scene.rules.container.held = {ball};
        ContainerMap container;
        container.update(layersOf(studio.scene.rules).front(), studio.assets);
        const Picture bare = converge(viewport, studio.stage(), {.size = {64, 48}}, &container);
        for (const auto display : {ContainerDisplay::Ghost, ContainerDisplay::Solid}) {
            const Picture shown =
                converge(viewport, studio.stage(), {.size = {64, 48}, .containerDisplay = display}, &container);
            CHECK(pixelAt(shown, {18, 0, 0}) != pixelAt(bare, {18, 0, 0}));
            CHECK(pixelAt(shown, {23, 0, 0}) == pixelAt(bare, {23, 0, 0}));
        }
    }
    SECTION("slice") {
        ViewportOptions options{.size = {64, 48}, .mode = ViewportMode::Slice, .slice = {.at = 0.5F + centre.z / 64}};
        const Picture distances = converge(viewport, studio.stage(), options);
        const glm::ivec3 inside = pixelAt(distances, centre + glm::vec3(8, 0, 0));
        const glm::ivec3 outside = pixelAt(distances, centre + glm::vec3(12, 0, 0));
        CHECK(inside.r > inside.b);
        CHECK(outside.r < outside.b);
        CHECK(inside != pixelAt(distances, centre));
        for (const auto value : {SliceValue::Radius, SliceValue::Seed}) {
            options.slice.value = value;
            const Picture flat = converge(viewport, studio.stage(), options);
            CHECK(pixelAt(flat, centre) == pixelAt(flat, centre + glm::vec3(7, 0, 0)));
            CHECK(pixelAt(flat, centre) != pixelAt(flat, centre + glm::vec3(20, 0, 0)));
        }
    }
}
