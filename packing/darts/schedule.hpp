#pragma once

#include "packing/scene/layers.hpp"

namespace orbfill {

/// A run of darts that share the least radius they accept.
struct DartStage {
    std::uint32_t endDart;
    float leastRadius; ///< in world units

    // For a mix of sizes: the darts' radii are spread evenly up to `mostRadius`, and the stage ends when `quota` have
    // landed.
    float mostRadius = 0;
    std::uint32_t quota = 0;
    std::size_t size = 0; ///< which of the rules' it is part of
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
    LayerRules rules; ///< with what settling changes
    std::vector<DartStage> stages;
    Shrink shrink;
    DartKind kind = DartKind::Plain;
    bool mayBeBuried = true; ///< parts of the surface, which is slow to ask

    std::uint32_t darts() const { return stages.back().endDart; }
    bool isMix() const { return !rules.sizes.empty(); }
};

/// The darts that a packing begins with. `room` is the container's volume, or its area.
DartPlan planDarts(const LayerRules& rules, double room);

/// One stage in random order; largest first, a few to each doubling of the radius.
std::vector<DartStage> coarseStages(const LayerRules& rules, std::uint32_t budget);

/// About how many darts saturate the block with spheres of one radius.
double dartsToFill(const LayerRules& rules, double radius);

/// The share of their radius that darts lose, so that somewhat more land than will jam.
float shareShrunk(const LayerRules& rules, double room, float radius);

/// Whether a plan's darts are shrunk for settling, and not yet as far as they may be.
bool couldShrinkMore(const DartPlan& plan);

/// Shrinks them further, so that about `gain` times as many land.
void shrinkMore(DartPlan& plan, double gain);

/// The darts that fill the holes between spheres that have settled, if the rules ask for any.
std::optional<DartPlan> planHoles(const LayerRules& rules, bool mayBeBuried);

} // namespace orbfill
