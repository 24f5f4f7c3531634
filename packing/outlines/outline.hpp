#pragma once

#include "packing/base/progress.hpp"

#include <glm/vec2.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace orbfill {

/// The edges of a flat shape, in no order. They form closed loops that do not cross.
struct Outline {
    static constexpr std::size_t maxEdges = 1'000'000;

    struct Edge {
        glm::vec2 from;
        glm::vec2 to;
    };
    std::vector<Edge> edges;
};

struct Lettering {
    static constexpr std::size_t maxCharacters = 2000;

    std::string text;           ///< UTF-8
    std::filesystem::path font; ///< empty for the built-in one
    float spacing = 0;          ///< after each letter
    float lineSpacing = 1;
    float align = 0.5F; ///< from 0, left, to 1, right
    bool operator==(const Lettering&) const = default;
};

/// Centred on its ink, with capitals 1 high. Throws an Error that names a damaged font, a missing glyph or empty text.
Outline outlineOfText(const Lettering& lettering);

/// The opaque part of a PNG, JPEG or SVG, or its bright part if all is opaque. The picture is centred, and 1 wide.
/// Throws an Error that names the file.
Outline outlineOfPicture(const std::filesystem::path& path, bool invert, float threshold, const Progress& progress);

} // namespace orbfill
