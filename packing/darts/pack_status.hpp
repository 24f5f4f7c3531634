#pragma once

#include "packing/base/error.hpp"
#include "packing/scene/layers.hpp"

namespace orbfill {

enum class Stop { NotYet, DartsThrown, CountReached, FillReached, NothingFits, Settled, FromCache };

/// Of one layer, or of all together.
struct PackStatus {
    std::uint32_t layer = 0;
    std::uint32_t darts = 0; ///< thrown so far
    std::uint32_t dartBudget = 0;
    std::uint32_t spheres = 0;
    double fill = 0;     ///< the share of the container's volume, or of the area of its surface or section
    double progress = 0; ///< 0..1, roughly even in time
    double seconds = 0;  ///< spent in steps
    Stop stop = Stop::NotYet;
    std::vector<PackStatus> layers{}; ///< of a scene that has several: those begun so far
};

/// Whether a layer got no spheres, or fewer than its count or its fill.
bool fellShort(const PackStatus& status, const Rules& rules);

/// A sentence on why a packing stopped: how far it got if it missed its count or fill, and what to change.
Message explainStop(const PackStatus& status, const Rules& rules);

} // namespace orbfill
