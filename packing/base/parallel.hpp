#pragma once

#include <algorithm>
#include <future>
#include <vector>

namespace orbfill {

/// Calls `work(index)` for each index below `count`, on as many cores as get `leastEach` of them. Throws what it
/// throws.
template <class Work>
void forEachInParallel(std::size_t count, std::size_t leastEach, const Work& work) {
    const std::size_t runs =
        std::clamp<std::size_t>(count / leastEach, 1, std::max(std::thread::hardware_concurrency(), 1U));
    const auto doRun = [&](std::size_t run) {
        for (std::size_t index = count * run / runs, end = count * (run + 1) / runs; index < end; ++index)
            work(index);
    };
    std::vector<std::future<void>> others;
    for (std::size_t run = 1; run < runs; ++run)
        others.push_back(std::async(std::launch::async, doRun, run));
    doRun(0);
    for (auto& other : others)
        other.get();
}

} // namespace orbfill
