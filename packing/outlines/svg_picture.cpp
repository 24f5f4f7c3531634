#include "packing/outlines/svg_picture.hpp"

#include "packing/base/error.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/platform/svg.hpp"

#include <glm/glm.hpp>

namespace orbfill {

GreyPicture drawSvg(const std::filesystem::path& path, int longestSide) {
    constexpr std::uintmax_t maxBytes = 64 << 20;
    const std::string text = readFile(path, maxBytes);
    GreyPicture picture;
    std::vector<std::uint32_t> argb;
    try {
        argb = platform::drawSvgText(text, [&](glm::dvec2 page) {
            if (!(page.x > 0 && page.y > 0) || glm::any(glm::isinf(page)))
                throw Error("has no page; give it a viewBox, or a width and a height");
            return picture.size = glm::max(glm::round(page * (longestSide / std::max(page.x, page.y))), 1.0);
        });
    } catch (const Error& fault) {
        throw Error("the drawing {} {}", path.string(), fault.what());
    }

    picture.pixels.reserve(argb.size());
    for (const std::uint32_t pixel : argb) {
        const std::uint32_t light = 77 * (pixel >> 16 & 255) + 151 * (pixel >> 8 & 255) + 29 * (pixel & 255);
        picture.pixels.push_back({static_cast<std::uint16_t>(light), static_cast<std::uint16_t>((pixel >> 24) * 257)});
    }
    return picture;
}

} // namespace orbfill
