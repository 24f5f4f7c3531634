#pragma once

#include "packing/base/progress.hpp"

#include <atomic>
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

} // namespace orbfill
