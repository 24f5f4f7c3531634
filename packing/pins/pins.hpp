#pragma once

#include "packing/scene/scene.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// Turns a scene's pins into spheres. Keeps its last answer, so a repack with the same pins costs nothing.
class PinPlacer {
public:
    /// The spheres of `pinned`, then those of `pinnedFrom`. Throws an Error that names pins that cannot be placed.
    const std::vector<Sphere>& place(const Rules& rules);

private:
    std::vector<Sphere> placed_;
};

} // namespace orbfill
