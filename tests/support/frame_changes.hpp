#pragma once

#include "packing/spheres/sphere.hpp"

namespace orbfill::test {

/// What an eye would see from one frame to the next. Shares are of the later frame's spheres, and lengths in the world.
struct FrameChange {
    /// Those that come or go at over 0.4 of the least radius, change their radius by 0.3 of it, or move by half of it.
    double abrupt = 0;
    double kept = 0;
    double meanMove = 0; ///< of those
};

FrameChange changeBetween(const Packing& before, const Packing& after, double leastRadius);

} // namespace orbfill::test
