#pragma once

#include "packing/base/clock.hpp"
#include "packing/base/progress.hpp"

#include <cstdint>

namespace orbfill::gpu {

/// Some of a run's groups: the same stretch of each of several stripes.
struct Dispatch {
    std::uint32_t first = 0;
    std::uint32_t length = 0;
    std::uint32_t stripes = 1;
    std::uint32_t stripeLength = 0;

    std::uint64_t groups() const { return std::uint64_t{length} * stripes; }
};

/// The one rule that keeps a dispatch short, as a desktop resets a GPU that is busy for 2 s. Each program has its own.
///
/// A run that is known to be brief goes out whole, and is not waited for. Any other is cut up and timed, beginning with
/// a small share. Each part takes groups from all over the run, so its cost foretells the rest's however unevenly that
/// is spread.
class Pacer {
public:
    struct Run {
        std::uint64_t groups;
        double weight;  ///< of a group, against those of other runs
        Seconds budget; ///< for one dispatch
        std::function<void(const Dispatch&)> launch;
        std::function<Seconds()> await;     ///< waits for the device, and gives the time since it last did
        const Progress* progress = nullptr; ///< one that has any is always timed
    };

    void run(const Run& run);

    /// For a run whose size only the device knows: whether that is worth asking for, so that run() can take it.
    bool needsSize(Seconds budget);

private:
    /// Whether the last timing is too old to go by.
    bool isDue(double expectedShare);

    double secondsPerGroup_ = 2e-4; ///< at a weight of 1; at first that of a slow device
    std::uint64_t lastGroups_ = UINT32_MAX;
    double untimedShare_ = 0; ///< of a budget, in all runs since the last timing
};

} // namespace orbfill::gpu
