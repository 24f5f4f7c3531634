#pragma once

#include "renderer/stage.hpp"

namespace orbfill::editor {

/// How a packing came about, laid along 0..1: the moments of its settling, then the spheres that landed after those.
struct Timeline {
    struct Place {
        std::optional<std::size_t> moment;
        std::uint32_t shown = allSpheres;
    };

    std::size_t moments = 0;
    std::uint32_t settled = 0; ///< the spheres of the last moment
    std::uint32_t spheres = 0;

    Place placeAt(float share) const;
    float shareOf(const Place& place) const;
};

} // namespace orbfill::editor
