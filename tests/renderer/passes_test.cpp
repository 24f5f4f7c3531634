#include "tests/renderer/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"

#include "packing/files/grey_picture.hpp"
#include "packing/scene/scene_json.hpp"
#include "renderer/parts/loaded_picture.hpp"
#include "renderer/picking.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <stb_image.h>

using namespace orbfill;
using test::Studio;

namespace {

struct Sight {
    std::uint32_t seed = 0;
    glm::dvec3 point{0};
    glm::dvec3 normal{0};
    bool isSure = true; ///< false if the ray grazes a sphere
};

/// Tests the ray through a pixel's centre against every sphere, and against its copies in x and y if the block wraps.
Sight sightAt(const Packing& packing, const View& view, glm::ivec2 size, int pixel) {
    const Ray ray = view.ray((glm::vec2(pixel % size.x, pixel / size.x) + 0.5F) / glm::vec2(size));
    const glm::dvec3 direction = glm::normalize(glm::dvec3(ray.direction));
    Sight sight;
    double nearest = 1e30;
    for (const Sphere& sphere : packing.spheres)
        for (int copy = 0; copy < (packing.grid.wraps() ? 9 : 1); ++copy) {
            const glm::dvec3 centre = packing.grid.toWorld(sphere.centre) +
                                      glm::dvec3(packing.grid.tile) * glm::dvec3(copy % 3 - 1, copy / 3 - 1, 0);
            const double radius = sphere.radius * packing.grid.voxel;
            const double middle = glm::dot(centre - glm::dvec3(ray.origin), direction);
            const double aside = glm::distance(glm::dvec3(ray.origin) + middle * direction, centre);
            sight.isSure = sight.isSure && std::abs(aside - radius) > 0.01;
            if (const double along = middle - std::sqrt(radius * radius - aside * aside); along < nearest) {
                nearest = along;
                const glm::dvec3 point = glm::dvec3(ray.origin) + along * direction;
                sight = {sphere.seed, point, (point - centre) / radius, sight.isSure};
            }
        }
    return sight;
}

template <class Value>
std::vector<Value> channelOf(const std::filesystem::path& path, const std::string& name) {
    Imf::InputFile file(path.c_str());
    REQUIRE(file.header().channels().findChannel(name) != nullptr);
    const Imath::Box2i window = file.header().dataWindow();
    std::vector<Value> values(static_cast<std::size_t>(window.max.x + 1) * (window.max.y + 1));
    Imf::FrameBuffer slices;
    slices.insert(name, Imf::Slice::Make(std::is_same_v<Value, float> ? Imf::FLOAT : Imf::UINT, values.data(), window));
    file.setFrameBuffer(slices);
    file.readPixels(0, window.max.y);
    return values;
}

std::vector<glm::vec3> layerOf(const std::filesystem::path& path, const std::string& prefix, std::string_view letters) {
    std::vector<glm::vec3> layer;
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<float> values = channelOf<float>(path, prefix + letters[axis]);
        layer.resize(values.size());
        for (std::size_t pixel = 0; pixel < values.size(); ++pixel)
            layer[pixel][axis] = values[pixel];
    }
    return layer;
}

} // namespace

TEST_CASE("An EXR holds the light, and each pixel's depth, normal, albedo and seed", "[render][passes]") {
    Packing packing = test::packByLoop({44, 40, 42}, 300, 7);
    packing.grid.voxel = 0.5F;
    Studio studio(packing);
    studio.scene.rules.size *= 0.5F;
    studio.look.colour = {.palette = {{{0, {{0.4F, 0.6F, 0.8F}}}}}, .variation = 0};
    const glm::ivec2 size(40, 300); // more than one band of the writer
    studio.look.render = {.width = 40, .height = 300, .samples = 1};
    studio.look.camera.distance = 70.0F;
    const test::ScratchFolder folder;
    const std::filesystem::path path = folder / "a.exr";
    writeStill(path, studio.stage(), {.tileSide = 170});

    const std::vector<glm::vec3> light = layerOf(path, "", "RGB");
    CHECK(std::memcmp(light.data(), studio.radiance().radiance.data(), light.size() * sizeof(glm::vec3)) == 0);
    const std::vector<glm::vec3> albedo = layerOf(path, "albedo.", "RGB");
    const std::vector<glm::vec3> normal = layerOf(path, "normal.", "XYZ");
    const std::vector<float> depth = channelOf<float>(path, "depth.Z");
    const std::vector<std::uint32_t> id = channelOf<std::uint32_t>(path, "id.X");
    const View view = studio.view();
    int onSpheres = 0;
    for (int pixel = 0; pixel < size.x * size.y; ++pixel) {
        const Sight sight = sightAt(packing, view, size, pixel);
        if (!sight.isSure)
            continue;
        REQUIRE(id[pixel] == sight.seed);
        REQUIRE(glm::distance(normal[pixel], glm::vec3(sight.normal)) < 0.005F);
        const float expected = sight.seed == 0 ? 1e10F : glm::dot(glm::vec3(sight.point) - view.eye, view.forward);
        REQUIRE(depth[pixel] == Approx(expected).margin(0.002));
        if (sight.seed != 0) {
            REQUIRE(glm::distance(albedo[pixel], {0.1329F, 0.3185F, 0.6038F}) < 0.001F);
            ++onSpheres;
        }
    }
    CHECK(onSpheres > 3000);

    studio.look.render.transparent = true;
    studio.look.backdrop.ground = false;
    writeStill(path, studio.stage());
    const std::vector<float> alpha = channelOf<float>(path, "A");
    CHECK(alpha.front() == 0);
    CHECK(*std::ranges::max_element(alpha) == 1);
    CHECK(channelOf<float>(path, "G").front() == 0);

    const Picture picture = renderStill(studio.stage(), PictureFormat::Exr);
    const auto kept = folder.write("kept.exr", "old");
    CHECK_THROWS_AS(writePicture(kept, picture, [](double) { throw Cancelled(); }), Cancelled);
    CHECK(readFile(kept, 100) == "old");
}

TEST_CASE("The maps of a wrapped block are those of its endless copies", "[render][passes][wrap]") {
    const Scene scene = parseScene(R"({"size": [40, 30, 14], "wrap": [true, true, false], "darts": 300,
        "radius": {"min": 1.5, "max": 7}, "camera": {"yaw": 0, "pitch": 0, "projection": "orthographic"},
        "colour": {"palette": ["#c83214"], "swatches": true}, "backdrop": {"colour": "#102030"},
        "render": {"width": 64, "height": 48, "samples": 1}})");
    Studio studio(test::packToEnd(scene.rules).packing);
    studio.scene = scene;
    const test::ScratchFolder folder;
    const auto mapOf = [&](RenderPass pass, int channels) {
        studio.look.render.pass = pass;
        writeStill(folder / "map.png", studio.stage());
        glm::ivec3 found;
        const std::unique_ptr<stbi_us, void (*)(void*)> read(
            stbi_load_16((folder / "map.png").c_str(), &found.x, &found.y, &found.z, 0), stbi_image_free);
        REQUIRE(found == glm::ivec3(64, 48, channels));
        return std::vector<double>(read.get(), read.get() + 64L * 48 * channels);
    };
    const std::vector<double> heights = mapOf(RenderPass::Height, 1);
    const std::vector<double> colours = mapOf(RenderPass::Colour, 3);
    const std::vector<double> normals = mapOf(RenderPass::Normal, 3);
    const View view = focusedView(studio.stage(), scene.look.camera, 64.0F / 48);
    int inGaps = 0;
    for (int pixel = 0; pixel < 64 * 48; ++pixel) {
        const Sight sight = sightAt(studio.packing, view, {64, 48}, pixel);
        if (!sight.isSure)
            continue;
        const bool isGap = sight.seed == 0;
        inGaps += isGap ? 1 : 0;
        const auto bytesIn = [&](const std::vector<double>& map) {
            return glm::dvec3(map[3UL * pixel], map[3UL * pixel + 1], map[3UL * pixel + 2]) / 257.0;
        };
        REQUIRE(heights[pixel] / 65535 == Approx(isGap ? 0 : 0.5 + sight.point.z / 14).margin(2e-4));
        REQUIRE(glm::distance(bytesIn(normals), 127.5 + 127.5 * (isGap ? glm::dvec3(0, 0, 1) : sight.normal)) < 1.2);
        REQUIRE(bytesIn(colours) == (isGap ? glm::dvec3(16, 32, 48) : glm::dvec3(200, 50, 20)));
    }
    CHECK((inGaps > 20 && inGaps < 2000));

    Viewport viewport;
    const Picture shown =
        test::converge(viewport, studio.stage(), {.size = {64, 48}, .mode = ViewportMode::PathTraced});
    CHECK((shown.bytes == renderStill(studio.stage(), PictureFormat::Png).bytes));
}

TEST_CASE("EXR files are read as environments, colours and fields", "[render][picture files]") {
    const test::ScratchFolder folder;
    const auto written = [&](const std::string& name, Imf::RgbaChannels channels, std::vector<Imf::Rgba> pixels) {
        const Imath::Box2i window({-3, 5}, {-2, 6});
        Imf::RgbaOutputFile file((folder / name).c_str(), window, window, channels);
        file.setFrameBuffer(pixels.data() + 3 - 2L * 5, 1, 2);
        file.writePixels(2);
        return folder / name;
    };
    const auto path =
        written("a.exr", Imf::WRITE_RGB, {{0.25F, 2, 5000}, {-1, half::qNan(), half::posInf()}, {0, 0, 0}, {1, 1, 1}});
    const LoadedPicture picture = loadPicture(path, Encoding::Linear, 16, ignoreProgress);
    REQUIRE(picture.size == glm::ivec2(2, 2));
    CHECK(picture.texels == std::vector<glm::vec4>{{0.25F, 2, 5000, 1}, {0, 0, 1e9F, 1}, {0, 0, 0, 1}, {1, 1, 1, 1}});

    const auto grey = written("grey.exr", Imf::WRITE_Y, std::vector<Imf::Rgba>(4, {0.25F, 0.25F, 0.25F}));
    CHECK(readGreyPicture(grey, 100, ignoreProgress).pixels.back().light == 16384);
    Studio studio(Packing{});
    studio.makeFurnace();
    studio.look.light.environment.path = grey;
    CHECK(studio.radiance().radiance.back() == Approx(0.25).epsilon(0.002));

    const auto alpha = written("alpha.exr", Imf::WRITE_A, std::vector<Imf::Rgba>(4, {0, 0, 0}));
    CHECK_THROWS_WITH(loadPicture(alpha, Encoding::Linear, 16, ignoreProgress), ContainsSubstring("R, G and B"));
    const std::string whole = readFile(path, 1 << 20);
    for (std::size_t length = 0; length < whole.size(); ++length)
        REQUIRE_THROWS_WITH(
            loadPicture(folder.write("cut.exr", whole.substr(0, length)), Encoding::Linear, 16, ignoreProgress),
            ContainsSubstring("cut.exr"));
}
