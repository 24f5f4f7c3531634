#include "packing/platform/svg.hpp"

#include "packing/base/error.hpp"

#include <memory>
#include <nanosvg.h>
#include <nanosvgrast.h>

namespace orbfill::platform {

std::vector<std::uint32_t> drawSvgText(const std::string& text, const PageFit& fit) {
    // nanosvg passes over all that it does not know, which would change the shape without a word.
    if (text.find("</svg") == std::string::npos)
        throw Error("is damaged: it does not end with </svg>");
    for (const std::string_view element : {"text", "use", "image", "clipPath", "mask", "pattern", "marker", "filter"})
        for (const char next : {' ', '\t', '\r', '\n', '>'})
            if (text.find(fmt::format("<{}{}", element, next)) != std::string::npos)
                throw Error("has a <{}>, which Orbfill cannot draw on Windows; save it as plain paths, or as a PNG",
                            element);

    constexpr float pixelsPerInch = 96;
    const std::unique_ptr<NSVGimage, decltype(&nsvgDelete)> drawing(
        nsvgParse(std::string(text).data(), "px", pixelsPerInch), nsvgDelete);
    const std::unique_ptr<NSVGrasterizer, decltype(&nsvgDeleteRasterizer)> rasteriser(nsvgCreateRasterizer(),
                                                                                      nsvgDeleteRasterizer);
    if (!drawing || !rasteriser)
        throw std::bad_alloc();
    const glm::ivec2 size = fit({drawing->width, drawing->height});
    const float scale = static_cast<float>(std::max(size.x, size.y)) / std::max(drawing->width, drawing->height);
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(size.x) * size.y);
    nsvgRasterize(rasteriser.get(), drawing.get(), 0, 0, scale, reinterpret_cast<unsigned char*>(pixels.data()), size.x,
                  size.y, 4 * size.x);
    for (std::uint32_t& pixel : pixels) {
        const std::uint32_t opacity = pixel >> 24;
        const auto channel = [&](int shift) { return (pixel >> shift & 255) * opacity / 255; };
        pixel = opacity << 24 | channel(0) << 16 | channel(8) << 8 | channel(16);
    }
    return pixels;
}

} // namespace orbfill::platform
