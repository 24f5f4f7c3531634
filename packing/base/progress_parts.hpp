#pragma once

#include "packing/base/progress.hpp"

#include <cstddef>

namespace orbfill {

/// For a step that takes the whole work from `from` to `to`. It must not outlive `whole`.
inline Progress partOf(const Progress& whole, double from, double to) {
    return [&whole, from, to](double fraction) { whole(from + fraction * (to - from)); };
}

/// For loops whose rounds are too short to report each.
inline void reportSparsely(const Progress& progress, std::size_t done, std::size_t total) {
    if (done % 4096 == 0)
        progress(static_cast<double>(done) / static_cast<double>(total));
}

} // namespace orbfill
