#pragma once

#include "packing/base/embedded.hpp"

#include <glm/vec2.hpp>

#include <filesystem>
#include <memory>
#include <vector>

struct FT_LibraryRec_;
struct FT_FaceRec_;
struct hb_font_t;

namespace orbfill {

EmbeddedFiles letteringFonts();

/// Lengths are in heights of a capital letter. FreeType reads it, and HarfBuzz shapes it.
class Font {
public:
    using Loop = std::vector<glm::dvec2>;

    struct Glyph {
        std::uint32_t index;
        glm::dvec2 offset;
        double advance;
        bool endsLetter; ///< no accent of the same letter follows
    };

    /// An empty path gives the built-in one. Throws an Error that names the file.
    explicit Font(const std::filesystem::path& path);

    /// From left to right, with kerning, accents and perhaps ligatures. Throws an Error that names a missing character.
    std::vector<Glyph> shape(std::string_view line, bool ligatures) const;

    /// Inside is where they wind. They may cross.
    std::vector<Loop> loopsOf(std::uint32_t glyph) const;

private:
    std::string name_;
    std::string bytes_;
    std::shared_ptr<FT_LibraryRec_> library_;
    FT_FaceRec_* face_ = nullptr; ///< the library's
    std::shared_ptr<hb_font_t> shaper_;
    double unit_ = 1; ///< of the font's own coordinates, once it is scaled
};

} // namespace orbfill
