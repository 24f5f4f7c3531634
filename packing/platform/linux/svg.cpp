#include "packing/platform/svg.hpp"

#include "packing/base/error.hpp"

#include <librsvg/rsvg.h>

#include <memory>

namespace orbfill::platform {
namespace {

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

std::vector<std::uint32_t> drawSvgText(const std::string& text, const PageFit& fit) {
    GError* failure = nullptr;
    const auto check = [&] {
        if (const std::unique_ptr<GError, decltype(&g_error_free)> owned(failure, g_error_free); owned)
            throw Error("is damaged: {}", owned->message);
    };
    const std::unique_ptr<RsvgHandle, decltype(&g_object_unref)> drawing(
        rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(text.data()), text.size(), &failure), g_object_unref);
    check();
    const glm::ivec2 size = fit(pageOf(drawing.get()));
    std::vector<std::uint32_t> argb(static_cast<std::size_t>(size.x) * size.y);
    const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
        cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(argb.data()), CAIRO_FORMAT_ARGB32, size.x,
                                            size.y, 4 * size.x),
        cairo_surface_destroy);
    const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> canvas(cairo_create(surface.get()), cairo_destroy);
    const RsvgRectangle whole{0, 0, static_cast<double>(size.x), static_cast<double>(size.y)};
    rsvg_handle_render_document(drawing.get(), canvas.get(), &whole, &failure);
    check();
    cairo_surface_flush(surface.get());
    return argb;
}

} // namespace orbfill::platform
