#pragma once

#include "packing/scene/scene.hpp"

namespace orbfill {

/// A run of darts that share the least radius they accept.
struct DartStage {
    std::uint32_t endDart;
    float leastRadius; ///< in world units
};

/// Darts that will settle are thrown smaller than they are, so that more go in than could land. Lengths are in voxels.
struct Shrink {
    float scale = 1;
    float offset = 0;
    float gapScale = 1;

    float thrown(float radius) const { return scale * radius - offset; }
    float full(float thrownRadius) const { return (thrownRadius + offset) / scale; }
    bool operator==(const Shrink&) const = default;
};

enum class DartKind {
    Plain,    ///< it gets as much of its wanted radius as fits
    Whole,    ///< it gets all of that, or is dropped
    Climbing, ///< it first climbs to the middle of its hole, and larger holes go before smaller
};

/// One run of the packer. Plans are part of what a scene means, so they depend on nothing else.
struct DartPlan {
    Rules rules; ///< the scene's, with what settling changes
    std::vector<DartStage> stages;
    Shrink shrink;
    DartKind kind = DartKind::Plain;

    std::uint32_t darts() const { return stages.back().endDart; }
};

/// The darts that a packing begins with. `volume` is the container's.
DartPlan planDarts(const Rules& rules, double volume);

/// The darts that fill the holes between spheres that have settled, if the rules ask for any.
std::optional<DartPlan> planHoles(const Rules& rules);

} // namespace orbfill
