#pragma once

#include "packing/scene/scene.hpp"

namespace orbfill {

/// A run of darts that share the least radius they accept.
struct DartStage {
    std::uint32_t endDart;
    float leastRadius; ///< in world units
};

/// The scene's darts or, if it names no number, four for each voxel that its least radius needs.
std::uint32_t dartBudget(const Rules& rules);

/// One stage in random order. In largest-first order, stages whose least radius falls from max to min. They are part
/// of what a scene means, so they depend on nothing else.
std::vector<DartStage> stagesOf(const Rules& rules);

} // namespace orbfill
