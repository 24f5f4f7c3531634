// Text against stb_truetype's rasteriser, and logos against the figures that were drawn.
#include "tests/support/catch.hpp"

#include "packing/outlines/font.hpp"
#include "packing/outlines/outline.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"

#include <glm/glm.hpp>
#include <stb_image_write.h>
#include <stb_truetype.h>

using namespace orbfill;
using namespace orbfill::test;

namespace {

Rules filled(const std::string& container, const std::vector<std::string>& overrides = {},
             const std::filesystem::path& folder = {}) {
    return parseScene(
               fmt::format(R"({{"size": [110, 110, 24], "order": "largest-first", "container": {}}})", container),
               folder, overrides)
        .rules;
}

glm::vec2 sizeOf(const Lettering& lettering) {
    glm::vec2 high(0);
    for (const Outline::Edge& edge : outlineOfText(lettering).edges)
        high = glm::max(high, edge.from);
    return 2.0F * high;
}

void writePicture(const std::filesystem::path& path, int side,
                  const std::function<glm::u8vec2(glm::dvec2)>& greyAndAlpha) {
    std::vector<glm::u8vec2> pixels;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            pixels.push_back(greyAndAlpha(glm::dvec2(x + 0.5, side - y - 0.5) * (100.0 / side) - 50.0));
    stbi_write_png(path.string().c_str(), side, side, 2, pixels.data(), 0);
}

} // namespace

TEST_CASE("whole spheres stay inside a letter, and fill it to its edges", "[outlines]") {
    const auto* bytes = reinterpret_cast<const unsigned char*>(letteringFonts().front().bytes.data());
    stbtt_fontinfo font;
    REQUIRE(stbtt_InitFont(&font, bytes, 0) != 0);
    int unused = 0;
    int capital = 0;
    stbtt_GetCodepointBox(&font, 'H', &unused, &unused, &unused, &capital);
    constexpr double pixelsPerUnit = 16;
    const auto scale = static_cast<float>(70 * pixelsPerUnit / capital);
    const auto [text, codepoint] = GENERATE(table<std::string, int>({{"&", '&'}, {"é", 0xe9}, {"e\u0301", 0xe9}}));
    glm::ivec2 size;
    const std::unique_ptr<unsigned char, decltype(&std::free)> ink(
        stbtt_GetCodepointBitmap(&font, scale, scale, codepoint, &size.x, &size.y, nullptr, nullptr), std::free);
    const auto isInk = [&](glm::dvec2 point) {
        const glm::ivec2 pixel = glm::floor(point * glm::dvec2(pixelsPerUnit, -pixelsPerUnit) + 0.5 * glm::dvec2(size));
        return pixel == glm::clamp(pixel, glm::ivec2(0), size - 1) && ink.get()[pixel.y * size.x + pixel.x] > 127;
    };
    double area = 0;
    for (int pixel = 0; pixel < size.x * size.y; ++pixel)
        area += ink.get()[pixel] / (255 * pixelsPerUnit * pixelsPerUnit);

    const bool isFlat = GENERATE(false, true);
    CAPTURE(text, isFlat);
    const Rules rules = filled(fmt::format(R"({{"type": "text", "text": "{}", "height": 70, "depth": 16}})", text),
                               {isFlat ? "place=flat" : "place=volume", "radius.min=1", "settle=tight"});
    const Packed packed = packToEnd(rules);
    double taken = 0;
    for (const auto& [centre, radius] : ballsOf(packed.packing)) {
        REQUIRE((isFlat || std::abs(centre.z) + radius < 8.001));
        for (int turn = 0; turn < 40; ++turn)
            REQUIRE(isInk(glm::dvec2(centre) + (radius - 0.15) * glm::dvec2(std::cos(turn), std::sin(turn))));
        taken += isFlat ? std::numbers::pi * radius * radius : sphereVolume(radius) / 16;
    }
    CHECK(packed.status.fill == Approx(taken / area).epsilon(0.01));
    CHECK(packed.status.fill > (isFlat ? 0.8 : 0.65));
}

TEST_CASE("text is kerned, spaced and set in lines", "[outlines]") {
    CHECK(sizeOf({"H"}).y == Approx(1).margin(1e-4));
    CHECK(sizeOf({"HAVH"}).x < sizeOf({"HAH"}).x + sizeOf({"HVH"}).x - sizeOf({"HH"}).x - 0.05);
    CHECK(sizeOf({"HHH", {}, 0.25F}).x == Approx(sizeOf({"HHH"}).x + 0.5));
    for (const char* lines : {"H\nHH\nH", "H\r\nHH\rH\n"})
        CHECK(glm::distance(sizeOf({lines, {}, 0, 1.5F}), glm::vec2(sizeOf({"HH"}).x, 4)) < 1e-3);
    // Letters that overlap are one shape, with no edge inside it.
    CHECK(outlineOfText({"II", {}, -0.2F}).edges.size() == outlineOfText({"I"}).edges.size());
}

TEST_CASE("rounding takes the front and back edges off", "[outlines]") {
    const Rules rules =
        filled(R"({"type": "text", "text": "I", "height": 90, "depth": 20, "rounding": 10})", {"radius.max=1.5"});
    const double halfWidth = 45 * sizeOf({"I"}).x;
    double nearest = 1e9;
    for (const auto& [centre, radius] : ballsOf(packToEnd(rules).packing))
        nearest =
            std::min(nearest, 10 - radius - std::hypot(std::max(std::abs(centre.x) - halfWidth + 10, 0.0), centre.z));
    CHECK(nearest == Approx(0).margin(0.02));
}

TEST_CASE("an outline is a picture's opaque part, or else its bright part", "[outlines]") {
    const ScratchFolder folder;
    const auto depthIn = [](glm::dvec2 point) { return 12 - std::abs(glm::distance(point, glm::dvec2(8, 10)) - 24); };
    const auto ink = [&](glm::dvec2 point) {
        return static_cast<int>(255 * std::clamp(0.5 + 3 * depthIn(point), 0.0, 1.0));
    };
    writePicture(folder / "clear.png", 300, [&](glm::dvec2 point) { return glm::u8vec2(0, ink(point)); });
    writePicture(folder / "bright.png", 300, [&](glm::dvec2 point) { return glm::u8vec2(20 + ink(point) / 3, 255); });
    writePicture(folder / "dark.png", 300, [&](glm::dvec2 point) { return glm::u8vec2(255 - ink(point), 255); });
    folder.write("ring.SVG", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 50">
                                <circle cx="29" cy="20" r="12" fill="none" stroke="navy" stroke-width="12"/></svg>)");
    const std::string file = GENERATE("clear.png", "bright.png", "dark.png", "ring.SVG");
    CAPTURE(file);
    const Packed packed =
        packToEnd(filled(fmt::format(R"({{"type": "outline", "path": "{}", "width": 100, "depth": 20, "invert": {}}})",
                                     file, file == "dark.png"),
                         {}, folder.path()));
    double nearest = 1e9;
    for (const auto& [centre, radius] : ballsOf(packed.packing))
        nearest = std::min(nearest, depthIn(centre) - radius);
    CHECK(nearest == Approx(0).margin(0.05));
    CHECK(packed.status.fill ==
          Approx(packed.packing.volume() / (std::numbers::pi * (36 * 36 - 12 * 12) * 20)).epsilon(0.01));
}

TEST_CASE("a higher threshold keeps the pale part of a logo on white", "[outlines]") {
    const ScratchFolder folder;
    writePicture(folder / "two.png", 100, [](glm::dvec2 point) {
        return glm::u8vec2(std::abs(point.y) > 20 ? 255 : point.x < 0 ? 40 : 200, 255);
    });
    const auto rightmost = [&](float threshold) {
        return std::ranges::max(outlineOfPicture(folder / "two.png", true, threshold, ignoreProgress).edges, {},
                                [](const Outline::Edge& edge) { return edge.from.x; })
            .from.x;
    };
    CHECK(rightmost(0.5F) == Approx(0).margin(0.01));
    CHECK(rightmost(0.9F) == Approx(0.5).margin(0.01));
}

TEST_CASE("bad text, fonts and logos are named", "[outlines]") {
    const ScratchFolder folder;
    const std::string_view font = letteringFonts().front().bytes;
    folder.write("whole.otf", font);
    folder.write("cut.otf", font.substr(0, font.size() / 3));
    folder.write("torn.svg", "<svg><circle");
    writePicture(folder / "black.png", 8, [](glm::dvec2) { return glm::u8vec2(0, 255); });
    CHECK(sizeOf({"Ag", folder / "whole.otf"}) == sizeOf({"Ag"}));
    const auto [container, cause] = GENERATE(table<std::string, std::string>(
        {{R"("text", "text": "")", "is empty"},
         {R"("text", "text": " \n ")", "is empty"},
         {R"("text", "text": "a漢b")", R"("漢" (U+6F22))"},
         {R"("text", "text": ")" + std::string(2001, 'a') + '"', "limit of 2000"},
         {R"("text", "font": "cut.otf")", "cut.otf is damaged"},
         {R"("text", "font": "black.png")", "black.png is damaged"},
         {R"("text", "font": "gone.ttf")", "gone.ttf"},
         {R"("outline")", "no file is given"},
         {R"("outline", "path": "torn.svg")", "torn.svg is damaged"},
         {R"("outline", "path": "black.png")", "black.png has no opaque or bright part"}}));
    CHECK_THROWS_WITH(packToEnd(filled(fmt::format(R"({{"type": {}}})", container), {}, folder.path())),
                      ContainsSubstring(cause));
}

TEST_CASE("circles are small where a picture has detail, and large where it is plain", "[outlines]") {
    const ScratchFolder folder;
    const glm::dvec2 eye(-20, 15);
    writePicture(folder / "face.png", GENERATE(200, 1500), [&](glm::dvec2 point) {
        const double away = glm::distance(point, eye);
        return glm::u8vec2(130 + point.x + (away < 12 ? 70 * std::sin(3 * away) : 0), 255);
    });
    const Rules rules = filled("null",
                               {"size=[100,100,1]", "place=flat", "radius.min=0.5", "radius.max=6",
                                R"(radius.field={"type": "detail", "path": "face.png", "width": 100})"},
                               folder.path());
    glm::dvec2 largest(0);
    for (const auto& [centre, radius] : ballsOf(packToEnd(rules).packing)) {
        double& there = largest[glm::distance(glm::dvec2(centre), eye) < 10 ? 0 : 1];
        there = std::max(there, radius);
    }
    CHECK(largest[0] == Approx(1).margin(0.5));
    CHECK(largest[1] > 5.8);
}
