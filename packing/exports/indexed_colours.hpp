#pragma once

#include "packing/exports/coloured_spheres.hpp"

namespace orbfill {

struct IndexedColours {
    std::vector<Srgb8> palette;
    std::vector<std::uint8_t> indices; ///< one for each colour given
};

/// Reduces colours to at most `limit` (256 or fewer), exactly if there are no more than that.
/// It halves the widest box of colours again and again, so the rare colours of a few large spheres survive.
IndexedColours reduceColours(std::span<const Srgb8> colours, std::size_t limit);

} // namespace orbfill
