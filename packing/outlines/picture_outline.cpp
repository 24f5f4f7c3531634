#include "packing/base/error.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/outlines/outline.hpp"
#include "packing/outlines/svg_picture.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace orbfill {
namespace {

/// How much of each pixel is ink: above 0 for more than half. A margin of one pixel has none.
class Ink {
public:
    Ink(const GreyPicture& picture, bool invert, float threshold) : picture_(picture) {
        const auto [faintest, densest] = std::ranges::minmax(picture.pixels, {}, &GreyPicture::Pixel::opacity);
        if (2 * faintest.opacity < densest.opacity)
            channel_ = &GreyPicture::Pixel::opacity;
        const auto [least, most] = std::ranges::minmax(picture.pixels, {}, channel_);
        const bool isPlain = most.*channel_ - least.*channel_ < GreyPicture::white / 16;
        middle_ =
            isPlain ? GreyPicture::white / 2.F : glm::mix<float, float>(least.*channel_, most.*channel_, threshold);
        sign_ = invert ? -1 : 1;
    }

    float at(glm::ivec2 pixel) const {
        const glm::ivec2 held = glm::clamp(pixel, glm::ivec2(0), picture_.size - 1);
        const float ink = sign_ * (static_cast<float>(picture_.at(held.x, held.y).*channel_) - middle_);
        return held == pixel ? ink : -std::abs(ink); // so that ink ends just at the picture's edge
    }

private:
    const GreyPicture& picture_;
    std::uint16_t GreyPicture::Pixel::*channel_ = &GreyPicture::Pixel::light;
    float middle_ = 0;
    float sign_ = 1;
};

/// Marching squares, in pixels: adds the edges that cross the square between four pixels.
void traceSquare(const Ink& ink, glm::ivec2 low, std::vector<Outline::Edge>& edges) {
    // Each side runs right or down, so that the two squares that share it find the very same point.
    const std::array<std::array<glm::ivec2, 2>, 4> sides{
        {{{{0, 0}, {1, 0}}}, {{{1, 0}, {1, 1}}}, {{{0, 1}, {1, 1}}}, {{{0, 0}, {0, 1}}}}};
    std::optional<glm::vec2> entry;
    for (const auto& [from, to] : sides) {
        const float first = ink.at(low + from);
        const float second = ink.at(low + to);
        if ((first > 0) == (second > 0))
            continue;
        const glm::vec2 crossing = glm::vec2(low + from) + glm::vec2(to - from) * (first / (first - second));
        if (entry)
            edges.push_back({*entry, crossing});
        entry = entry ? std::nullopt : std::optional(crossing);
    }
}

} // namespace

Outline outlineOfPicture(const std::filesystem::path& path, bool invert, float threshold, const Progress& progress) {
    const GreyPicture picture =
        extensionOf(path) == ".svg" ? drawSvg(path, 3072) : readGreyPicture(path, 1 << 23, progress);
    const Ink ink(picture, invert, threshold);
    Outline outline;
    for (int y = -1; y < picture.size.y; ++y) {
        int before = 0;
        for (int x = 0; x <= picture.size.x; ++x) {
            const int inked = (ink.at({x, y}) > 0 ? 1 : 0) + (ink.at({x, y + 1}) > 0 ? 1 : 0);
            if ((std::exchange(before, inked) + inked) % 4 != 0)
                traceSquare(ink, {x - 1, y}, outline.edges);
        }
        if (outline.edges.size() > Outline::maxEdges)
            throw Error("the outline of {} has more edges than the limit of {}; use a cleaner or a smaller picture",
                        path.string(), Outline::maxEdges);
    }
    if (outline.edges.empty())
        throw Error("the picture {} has no {} part to take as an outline", path.string(),
                    invert ? "clear or dark" : "opaque or bright");
    const glm::vec2 size = picture.size;
    for (Outline::Edge& edge : outline.edges)
        for (glm::vec2* point : {&edge.from, &edge.to})
            *point = (*point + 0.5F - 0.5F * size) * glm::vec2(1, -1) / size.x;
    return outline;
}

} // namespace orbfill
