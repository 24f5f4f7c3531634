#pragma once

#include "packing/scene/scene.hpp"

namespace orbfill {

struct SizeTable {
    std::vector<Size> sizes;
    ShareOf sharesOf = ShareOf::Number;
};

/// Reads rows of a radius and a share, or of a least radius, a greatest and a share. Under a header that says
/// "diameter", they are diameters. One that says "passing", "finer" or "retained" makes it a sieve curve: openings, and
/// shares by volume. Throws an Error that names the line, or says what is ambiguous.
SizeTable parseSizeTable(std::string_view text);

} // namespace orbfill
