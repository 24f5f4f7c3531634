#pragma once

#include "packing/scene/scene.hpp"

namespace orbfill::bench {

/// The classic packer: each dispatch throws one dart and rewrites the whole double-buffered grid.
double classicDartsPerSecond(const Rules& rules);

struct BaselineRun {
    double seconds = 0;
    std::size_t spheres = 0;
    double fill = 0;
};

/// Each dart against every sphere so far, on one core.
BaselineRun runPlainLoop(const Rules& rules);

/// OpenVDB's fillWithSpheres on the block, on all cores. None unless libopenvdb-dev was there at build time.
std::optional<BaselineRun> runOpenVdb(const Rules& rules);

} // namespace orbfill::bench
