#pragma once

#include "packing/base/error.hpp"
#include "packing/scene/scene.hpp"

namespace orbfill {

enum class Stop { NotYet, DartsThrown, CountReached, FillReached, NothingFits, Settled, FromCache };

struct PackStatus {
    std::uint32_t darts = 0; ///< thrown so far
    std::uint32_t dartBudget = 0;
    std::uint32_t spheres = 0;
    double fill = 0;     ///< sphere volume over container volume
    double progress = 0; ///< 0..1, roughly even in time
    double seconds = 0;  ///< spent in steps
    Stop stop = Stop::NotYet;
};

/// A sentence on why a packing stopped: how far it got if it missed its count or fill, and what to change.
Message explainStop(const PackStatus& status, const Rules& rules);

} // namespace orbfill
