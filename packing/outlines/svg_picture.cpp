#include "packing/outlines/svg_picture.hpp"

#include "packing/base/error.hpp"
#include "packing/files/atomic_file.hpp"

#include <glm/glm.hpp>
#include <librsvg/rsvg.h>

#include <memory>

namespace orbfill {
namespace {

/// Only its proportions matter.
glm::dvec2 pageOf(RsvgHandle* drawing) {
    glm::dvec2 size(0);
    if (rsvg_handle_get_intrinsic_size_in_pixels(drawing, &size.x, &size.y) != 0)
        return size;
    gboolean hasViewBox = 0;
    RsvgRectangle viewBox{};
    rsvg_handle_get_intrinsic_dimensions(drawing, nullptr, nullptr, nullptr, nullptr, &hasViewBox, &viewBox);
    return {viewBox.width, viewBox.height};
}

} // namespace

GreyPicture drawSvg(const std::filesystem::path& path, int longestSide) {
    constexpr std::uintmax_t maxBytes = 64 << 20;
    const std::string text = readFile(path, maxBytes);
    GError* failure = nullptr;
    const auto check = [&] {
        if (const std::unique_ptr<GError, decltype(&g_error_free)> owned(failure, g_error_free); owned)
            throw Error("the drawing {} is damaged: {}", path.string(), owned->message);
    };
    const std::unique_ptr<RsvgHandle, decltype(&g_object_unref)> drawing(
        rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(text.data()), text.size(), &failure), g_object_unref);
    check();
    const glm::dvec2 page = pageOf(drawing.get());
    if (!(page.x > 0 && page.y > 0))
        throw Error("the drawing {} has no page; give it a viewBox, or a width and a height", path.string());

    GreyPicture picture{glm::max(glm::round(page * (longestSide / std::max(page.x, page.y))), 1.0)};
    std::vector<std::uint32_t> argb(static_cast<std::size_t>(picture.size.x) * picture.size.y);
    const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
        cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(argb.data()), CAIRO_FORMAT_ARGB32,
                                            picture.size.x, picture.size.y, 4 * picture.size.x),
        cairo_surface_destroy);
    const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> canvas(cairo_create(surface.get()), cairo_destroy);
    const RsvgRectangle whole{0, 0, static_cast<double>(picture.size.x), static_cast<double>(picture.size.y)};
    rsvg_handle_render_document(drawing.get(), canvas.get(), &whole, &failure);
    check();
    cairo_surface_flush(surface.get());

    picture.pixels.reserve(argb.size());
    for (const std::uint32_t pixel : argb) {
        const std::uint32_t light = 77 * (pixel >> 16 & 255) + 151 * (pixel >> 8 & 255) + 29 * (pixel & 255);
        picture.pixels.push_back({static_cast<std::uint16_t>(light), static_cast<std::uint16_t>((pixel >> 24) * 257)});
    }
    return picture;
}

} // namespace orbfill
