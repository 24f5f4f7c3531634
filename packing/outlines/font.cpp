#include "packing/outlines/font.hpp"

#include "packing/base/words.hpp"
#include "packing/files/atomic_file.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <glm/glm.hpp>
#include <hb-ft.h>

#include <algorithm>
#include <span>

namespace orbfill {
namespace {

constexpr std::uintmax_t maxFontBytes = 256 << 20;
constexpr FT_Int32 plainOutlines = FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP;

/// Follows a glyph's curves with straight pieces.
struct Pen {
    double unit;
    std::vector<Font::Loop> loops{};

    glm::dvec2 at(const FT_Vector* point) const { return glm::dvec2(point->x, point->y) * unit; }

    int curveTo(glm::dvec2 first, glm::dvec2 second, glm::dvec2 end) {
        constexpr double tolerance = 1e-4;
        const glm::dvec2 start = loops.back().back();
        const double bend =
            std::max(glm::length(start - 2.0 * first + second), glm::length(first - 2.0 * second + end));
        const int pieces = static_cast<int>(std::clamp(std::ceil(std::sqrt(0.75 * bend / tolerance)), 1.0, 200.0));
        for (int piece = 1; piece <= pieces; ++piece) {
            const double t = static_cast<double>(piece) / pieces;
            const double s = 1 - t;
            loops.back().push_back(s * s * (s * start + 3 * t * first) + t * t * (3 * s * second + t * end));
        }
        return 0;
    }
};

Pen& penOf(void* pen) {
    return *static_cast<Pen*>(pen);
}

constexpr FT_Outline_Funcs strokes{
    [](const FT_Vector* to, void* pen) {
        penOf(pen).loops.push_back({penOf(pen).at(to)});
        return 0;
    },
    [](const FT_Vector* to, void* pen) {
        penOf(pen).loops.back().push_back(penOf(pen).at(to));
        return 0;
    },
    [](const FT_Vector* control, const FT_Vector* to, void* data) {
        Pen& pen = penOf(data);
        return pen.curveTo(glm::mix(pen.loops.back().back(), pen.at(control), 2.0 / 3),
                           glm::mix(pen.at(to), pen.at(control), 2.0 / 3), pen.at(to));
    },
    [](const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* data) {
        Pen& pen = penOf(data);
        return pen.curveTo(pen.at(first), pen.at(second), pen.at(to));
    },
    0,
    0};

using ShapingBuffer = std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)>;

/// Before it is shaped, it holds the characters, each with the byte at which it starts.
ShapingBuffer bufferOf(std::string_view text) {
    ShapingBuffer buffer(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()), 0, -1);
    return buffer;
}

std::span<const hb_glyph_info_t> itemsOf(const ShapingBuffer& buffer) {
    unsigned count = 0;
    const hb_glyph_info_t* items = hb_buffer_get_glyph_infos(buffer.get(), &count);
    return {items, count};
}

/// The first character of the text that the font lacks, as "é" (U+00E9).
std::string firstMissing(std::string_view text, FT_Face face) {
    const ShapingBuffer buffer = bufferOf(text);
    const auto items = itemsOf(buffer);
    std::size_t at = 0;
    while (at + 1 < items.size() && FT_Get_Char_Index(face, items[at].codepoint) != 0)
        ++at;
    const std::size_t end = at + 1 < items.size() ? items[at + 1].cluster : text.size();
    return fmt::format(R"("{}" (U+{:04X}))", excerpt(text.substr(items[at].cluster, end - items[at].cluster)),
                       items[at].codepoint);
}

} // namespace

Font::Font(const std::filesystem::path& path)
    : name_(path.empty() ? "the built-in font" : "the font " + path.string()),
      bytes_(path.empty() ? std::string(letteringFonts().front().bytes) : readFile(path, maxFontBytes)) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0)
        throw std::bad_alloc();
    library_.reset(library, FT_Done_FreeType);
    constexpr FT_F26Dot6 em = 1 << 16;
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()), std::ssize(bytes_), 0, &face_) !=
            0 ||
        !FT_IS_SCALABLE(face_) || FT_Set_Char_Size(face_, em, em, 72, 72) != 0)
        throw Error("{} is damaged, or is no TrueType or OpenType font with outlines", name_);
    shaper_.reset(hb_ft_font_create(face_, nullptr), hb_font_destroy);
    hb_ft_font_set_load_flags(shaper_.get(), plainOutlines);

    const FT_UInt capital = FT_Get_Char_Index(face_, 'H');
    const FT_Pos height =
        capital != 0 && FT_Load_Glyph(face_, capital, plainOutlines) == 0 ? face_->glyph->metrics.horiBearingY : 0;
    unit_ = 1 / (height > 0 ? static_cast<double>(height) : 0.7 * em);
}

std::vector<Font::Glyph> Font::shape(std::string_view line, bool ligatures) const {
    const ShapingBuffer buffer = bufferOf(line);
    hb_buffer_guess_segment_properties(buffer.get());
    hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1)); // not the locale's
    const hb_feature_t joining{HB_TAG('l', 'i', 'g', 'a'), ligatures ? 1U : 0U, HB_FEATURE_GLOBAL_START,
                               HB_FEATURE_GLOBAL_END};
    hb_shape(shaper_.get(), buffer.get(), &joining, 1);
    const auto items = itemsOf(buffer);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    std::vector<Glyph> glyphs;
    for (std::size_t at = 0; at < items.size(); ++at) {
        if (items[at].codepoint == 0)
            throw Error("{} has no glyph for {}; choose a font that has", name_,
                        firstMissing(line.substr(items[at].cluster), face_));
        glyphs.push_back({items[at].codepoint, glm::dvec2(places[at].x_offset, places[at].y_offset) * unit_,
                          places[at].x_advance * unit_,
                          at + 1 == items.size() || items[at + 1].cluster != items[at].cluster});
    }
    return glyphs;
}

std::vector<Font::Loop> Font::loopsOf(std::uint32_t glyph) const {
    Pen pen{unit_};
    if (FT_Load_Glyph(face_, glyph, plainOutlines) != 0 || face_->glyph->format != FT_GLYPH_FORMAT_OUTLINE ||
        FT_Outline_Decompose(&face_->glyph->outline, &strokes, &pen) != 0)
        throw Error("{} is damaged: the outline of glyph {} cannot be read", name_, glyph);
    // Where glyphs overlap, opposite windings would cancel.
    if (FT_Outline_Get_Orientation(&face_->glyph->outline) == FT_ORIENTATION_TRUETYPE)
        for (Loop& loop : pen.loops)
            std::ranges::reverse(loop);
    return std::move(pen.loops);
}

} // namespace orbfill
