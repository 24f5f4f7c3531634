#include "packing/base/cells.hpp"
#include "packing/base/words.hpp"
#include "packing/outlines/font.hpp"
#include "packing/outlines/outline.hpp"

#include <clipper.hpp>
#include <glm/glm.hpp>

#include <algorithm>

namespace orbfill {
namespace {

constexpr double stepsPerHeight = 1 << 20; // Clipper works in integers

void addLine(ClipperLib::Clipper& ink, const Font& font, const Lettering& lettering, std::string_view line,
             double baseline) {
    const std::vector<Font::Glyph> glyphs = font.shape(line, lettering.spacing == 0);
    const auto advanceOf = [&](const Font::Glyph& glyph) {
        return glyph.advance + (glyph.endsLetter ? lettering.spacing : 0);
    };
    glm::dvec2 pen(0, baseline);
    for (const Font::Glyph& glyph : glyphs)
        pen.x -= lettering.align * advanceOf(glyph);
    for (const Font::Glyph& glyph : glyphs) {
        for (const Font::Loop& loop : font.loopsOf(glyph.index)) {
            ClipperLib::Path path;
            for (const glm::dvec2 point : loop) {
                const glm::dvec2 placed = (pen + glyph.offset + point) * stepsPerHeight;
                path.emplace_back(std::llround(placed.x), std::llround(placed.y));
            }
            ink.AddPath(path, ClipperLib::ptSubject, true);
        }
        pen.x += advanceOf(glyph);
    }
}

} // namespace

Outline outlineOfText(const Lettering& lettering) {
    const auto characters = std::ranges::count_if(lettering.text, [](char byte) { return (byte & 0xc0) != 0x80; });
    if (static_cast<std::size_t>(characters) > Lettering::maxCharacters)
        throw Error("the text has {} characters, past the limit of {}", characters, Lettering::maxCharacters);
    const Font font(lettering.font);
    ClipperLib::Clipper ink;
    std::string spaced = lettering.text;
    std::ranges::replace(spaced, '\t', ' ');
    std::string_view left = spaced;
    for (int line = 0; !left.empty(); ++line)
        addLine(ink, font, lettering, cells::takeLine(left), -line * double{lettering.lineSpacing});
    // Strokes, accents and joined letters overlap, and spheres must pass through their buried edges.
    ClipperLib::Paths loops;
    ink.Execute(ClipperLib::ctUnion, loops, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    if (loops.empty())
        throw Error(R"(the text "{}" is empty: it has no letters to fill)", excerpt(lettering.text));

    glm::dvec2 low(HUGE_VAL), high(-HUGE_VAL);
    for (const ClipperLib::Path& loop : loops)
        for (const ClipperLib::IntPoint& point : loop) {
            low = glm::min(low, glm::dvec2(point.X, point.Y));
            high = glm::max(high, glm::dvec2(point.X, point.Y));
        }
    const auto centred = [&](const ClipperLib::IntPoint& point) {
        return glm::vec2((glm::dvec2(point.X, point.Y) - 0.5 * (low + high)) / stepsPerHeight);
    };
    Outline outline;
    for (const ClipperLib::Path& loop : loops)
        for (std::size_t at = 0; at < loop.size(); ++at)
            outline.edges.push_back({centred(loop[at]), centred(loop[(at + 1) % loop.size()])});
    if (outline.edges.size() > Outline::maxEdges)
        throw Error("the text's outline has more edges than the limit of {}; shorten it", Outline::maxEdges);
    return outline;
}

} // namespace orbfill
