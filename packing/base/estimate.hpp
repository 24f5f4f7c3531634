#pragma once

#include "packing/base/background.hpp"
#include "packing/base/clock.hpp"

#include <cmath>

namespace orbfill {

/// runInBackground() for a call that tells nothing of how far it is. Progress goes by the clock: evenly at first, and
/// ever slower from the time that is `expected` on.
template <class Work>
auto runWithEstimate(Work work, Seconds expected, const Progress& progress) {
    const Clock::time_point start = Clock::now();
    return runInBackground([work = std::move(work)](const Progress&) { return work(); },
                           [&](double) { progress(std::tanh(secondsSince(start) / expected.count())); });
}

} // namespace orbfill
