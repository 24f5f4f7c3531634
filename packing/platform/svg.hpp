#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace orbfill::platform {

/// Takes the size of a page, of which only the proportions matter, and gives the size in pixels to draw it at.
using PageFit = std::function<glm::ivec2(glm::dvec2)>;

/// Gives premultiplied ARGB, top row first. It reads no other file. An Error's text follows "the drawing X".
std::vector<std::uint32_t> drawSvgText(const std::string& text, const PageFit& fit);

} // namespace orbfill::platform
