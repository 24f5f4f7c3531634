#pragma once

#include "packing/shapes/tree_program.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

/// Each sphere's colour as pictures show it, in the set's order. The channels are sRGB-encoded.
struct SphereColour {
    std::uint8_t red, green, blue;
    std::uint8_t material; ///< an index into materialsOf()
    bool operator==(const SphereColour&) const = default;
};

/// Needs no Stage, and builds nothing for rays.
std::vector<SphereColour> sphereColours(const Scene& scene, const SphereSet& spheres, Assets& assets);

} // namespace orbfill
