#include "tests/renderer/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include "packing/files/atomic_file.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/shapes/image_pyramid.hpp"
#include "renderer/parts/loaded_picture.hpp"

using namespace orbfill;
using namespace std::string_literals;
using test::Studio;

namespace {

/// A TIFF header and one directory, whose one entry is the orientation.
std::string exifOf(int orientation, bool bigEndian) {
    const auto tag = static_cast<char>(orientation);
    return bigEndian ? "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0"s + tag + "\0\0\0\0\0\0"s
                     : "II*\0\x08\0\0\0\1\0\x12\x01\3\0\1\0\0\0"s + tag + "\0\0\0\0\0\0\0"s;
}

std::string jpegSegment(char marker, const std::string& data) {
    return "\xff"s + marker + '\0' + static_cast<char>(data.size() + 2) + data;
}

/// Three squares by two, of greys from 0 to 200 in reading order, stored as EXIF's table says for this orientation.
Picture squaresStoredAs(int orientation) {
    constexpr int side = 16;
    // Where in the upright picture the file's first row and first column lie.
    const std::string_view edges = std::array{"TL", "TR", "BR", "BL", "LT", "RT", "RB", "LB"}[orientation - 1];
    const auto worth = [](char edge, int squares) {
        return edge == 'L' ? squares : edge == 'R' ? 2 - squares : edge == 'T' ? 3 * squares : 3 * (1 - squares);
    };
    Picture picture{.size = side * (orientation < 5 ? glm::ivec2(3, 2) : glm::ivec2(2, 3))};
    for (int y = 0; y < picture.size.y; ++y)
        for (int x = 0; x < picture.size.x; ++x)
            picture.bytes.insert(picture.bytes.end(), 3, 40 * (worth(edges[0], y / side) + worth(edges[1], x / side)));
    return picture;
}

void requireUpright(const std::filesystem::path& path) {
    CAPTURE(path);
    const LoadedPicture colours = loadPicture(path, Encoding::Srgb, 3, ignoreProgress);
    const ImagePyramid field(readGreyPicture(path, ImagePyramid::maxPixels, ignoreProgress), "a test");
    REQUIRE(colours.size == glm::ivec2(3, 2));
    REQUIRE(field.size == glm::uvec2(48, 32));
    for (std::size_t square = 0; square < 6; ++square) {
        CHECK(255 * colours.texels[square].g == Approx(40 * square).margin(2));
        const std::size_t middle = (square / 3 * 16 + 8) * 48 + square % 3 * 16 + 8;
        CHECK(field.words.readOne<std::uint16_t>(2 * middle) / 257.0 == Approx(40 * square).margin(2));
    }
}

double srgbToLinear(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

} // namespace

TEST_CASE("Pictures stand as their EXIF data says", "[render][picture files]") {
    const test::ScratchFolder folder;
    const int orientation = GENERATE(range(1, 9));
    CAPTURE(orientation);
    const auto withInserted = [&](const std::string& name, std::size_t at, const std::string& inserted) {
        writePicture(folder / name, squaresStoredAs(orientation));
        return folder.write(name, readFile(folder / name, 1 << 20).insert(at, inserted));
    };
    const std::string exif = jpegSegment('\xe1', "Exif\0\0"s + exifOf(orientation, true));
    const std::string xmp = jpegSegment('\xe1', "http://ns.adobe.com/xap/1.0/\0<x/>"s);
    constexpr std::size_t afterJfif = 20;
    requireUpright(withInserted("first.jpg", 2, exif));
    requireUpright(withInserted("after xmp.jpg", afterJfif, xmp + exif));
    requireUpright(withInserted("after a comment.jpg", afterJfif, jpegSegment('\xfe', "a comment") + exif));
    constexpr std::size_t afterHeader = 33;
    requireUpright(
        withInserted("chunk.png", afterHeader, "\0\0\0\x1a"s + "eXIf" + exifOf(orientation, false) + "sum!"));
}

TEST_CASE("A phone's portrait stands upright", "[render][picture files][.outside]") {
    const glm::vec4 corner =
        loadPicture(test::sharedFolder() / "inputs/phone-portrait.jpg", Encoding::Srgb, 16, ignoreProgress)
            .texels.front();
    CHECK(corner.r > corner.g + corner.b + 0.3F);
}

TEST_CASE("Environments are decoded as sRGB, at their full depth", "[render][picture files]") {
    const test::ScratchFolder folder;
    Studio studio(Packing{});
    studio.makeFurnace();
    const auto skyOf = [&](const std::filesystem::path& path) {
        studio.look.light.environment.path = path;
        return studio.radiance().radiance.front();
    };
    for (const std::uint8_t byte : {5, 40, 128})
        for (const char* extension : {".png", ".jpg"}) {
            const auto path = folder / (std::to_string(byte) + extension);
            writePicture(path, {.size = {2, 1}, .bytes = std::vector(6, byte)});
            CHECK(skyOf(path) == Approx(srgbToLinear(byte / 255.0)).epsilon(0.002));
        }
    test::writeGreyPng16(folder / "deep.png", {2, 1}, {3200, 3200}); // half way between two bytes
    CHECK(skyOf(folder / "deep.png") == Approx(srgbToLinear(3200 / 65535.0)).epsilon(0.002));

    writePicture(folder / "colour.hdr", {.size = {1, 1}, .radiance = std::vector(3, 1 / 256.0F)});
    const float colour = loadPicture(folder / "colour.hdr", Encoding::Srgb, 1, ignoreProgress).texels.front().r;
    CHECK(srgbToLinear(colour) == Approx(1 / 256.0).epsilon(0.002));
}

TEST_CASE("Every picture that a scene loads shows progress, and can be cancelled", "[render][picture files]") {
    const test::ScratchFolder folder;
    writePicture(folder / "p.png", squaresStoredAs(1));
    Studio studio(test::loneSphere(10));
    const char* text = GENERATE(R"({"colour": {"by": "field", "field": {"type": "image", "path": "p.png"}}})",
                                R"({"colour": {"by": "image", "image": {"path": "p.png"}}})",
                                R"({"light": {"environment": {"path": "p.png"}}})");
    studio.look = parseScene(text, folder.path()).look;
    int cancels = 0;
    studio.assets.setProgress([&](double) {
        ++cancels;
        throw Cancelled();
    });
    CHECK_THROWS_AS(studio.stage(), Cancelled);
    studio.spheres.copyUpTo(SphereSet(test::packByLoop({64, 64, 64}, 9, 2)), 2);
    CHECK_THROWS_AS(studio.stage(), Cancelled);
    CHECK(cancels == 1);

    std::vector<double> fractions;
    studio.assets.setProgress([&](double fraction) { fractions.push_back(fraction); });
    studio.spheres = SphereSet(studio.packing);
    studio.stage();
    REQUIRE(fractions.size() >= 32);
    CHECK(std::is_sorted(fractions.begin(), fractions.end()));
    // A field's picture is the first of an unknown number of steps, and so takes only a part of the bar.
    CHECK(fractions.back() > (studio.look.colour.by == ColourBy::Field ? 0.25 : 0.95));
}
