#pragma once

#include "packing/base/clock.hpp"
#include "packing/base/progress.hpp"

#include <atomic>
#include <cmath>
#include <future>
#include <memory>
#include <thread>

namespace orbfill {

/// For a library call that is long and cannot be interrupted. Runs `work(report)` on a thread of its own and passes
/// what it reports on to `progress`, which so can cancel at any moment. Cancelled work is left to run until it next
/// reports, so it must own all that it uses.
template <class Work>
auto runInBackground(Work work, const Progress& progress) {
    struct Shared {
        std::atomic<double> fraction = 0;
        std::atomic<bool> abandoned = false;
    };
    const auto shared = std::make_shared<Shared>();
    std::packaged_task task([shared, work = std::move(work)]() mutable {
        return work(Progress([&](double fraction) {
            if (shared->abandoned)
                throw Cancelled();
            shared->fraction = fraction;
        }));
    });
    auto result = task.get_future();
    std::thread(std::move(task)).detach();
    try {
        while (result.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
            progress(shared->fraction);
    } catch (...) {
        shared->abandoned = true;
        throw;
    }
    return result.get();
}

/// runInBackground() for a call that tells nothing of how far it is. Progress goes by the clock: evenly at first, and
/// ever slower from the time that is `expected` on.
template <class Work>
auto runWithEstimate(Work work, Seconds expected, const Progress& progress) {
    const Clock::time_point start = Clock::now();
    return runInBackground([work = std::move(work)](const Progress&) { return work(); },
                           [&](double) { progress(std::tanh(secondsSince(start) / expected.count())); });
}

} // namespace orbfill
