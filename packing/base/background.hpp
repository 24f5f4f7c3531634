#pragma once

#include "packing/base/clock.hpp"
#include "packing/base/progress.hpp"

#include <atomic>
#include <cmath>
#include <future>
#include <memory>
#include <thread>

namespace orbfill {

/// Runs `work(report)` on a thread of its own. Once this is destroyed, the work is left to run until it next reports,
/// so it must own all that it uses.
template <class Result>
class BackgroundWork {
public:
    template <class Work>
    explicit BackgroundWork(Work work) {
        std::packaged_task<Result()> task([fraction = std::weak_ptr(fraction_), work = std::move(work)]() mutable {
            Work spent = std::move(work); // so that its files are closed before its result is seen
            return spent(Progress([&](double done) {
                const auto heard = fraction.lock();
                if (!heard)
                    throw Cancelled();
                *heard = done;
            }));
        });
        result_ = task.get_future();
        std::thread(std::move(task)).detach();
    }

    bool endsWithin(Seconds time) const { return result_.wait_for(time) == std::future_status::ready; }
    double fraction() const { return *fraction_; }

    /// Once only. Throws what the work threw.
    Result get() { return result_.get(); }

private:
    std::shared_ptr<std::atomic<double>> fraction_ = std::make_shared<std::atomic<double>>(0);
    std::future<Result> result_;
};

/// For a library call that is long and cannot be interrupted. Passes what the work reports on to `progress`, which so
/// can cancel at any moment.
template <class Work>
auto runInBackground(Work work, const Progress& progress) {
    BackgroundWork<std::invoke_result_t<Work, Progress>> background(std::move(work));
    while (!background.endsWithin(Seconds(0.02)))
        progress(background.fraction());
    return background.get();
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
