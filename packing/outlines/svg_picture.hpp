#pragma once

#include "packing/files/grey_picture.hpp"

namespace orbfill {

/// Draws an SVG's page, `longestSide` pixels long. It reads no other file. Throws an Error that names the file.
GreyPicture drawSvg(const std::filesystem::path& path, int longestSide);

} // namespace orbfill
