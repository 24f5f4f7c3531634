#pragma once

#include <exception>
#include <functional>

namespace orbfill {

/// Long work calls this often, on the calling thread, with the fraction done. It cancels by throwing Cancelled.
using Progress = std::function<void(double fraction)>;

inline void ignoreProgress(double /*fraction*/) {}

/// For a step that takes the whole work from `from` to `to`. It must not outlive `whole`.
inline Progress partOf(const Progress& whole, double from, double to) {
    return [&whole, from, to](double fraction) { whole(from + fraction * (to - from)); };
}

/// For loops whose rounds are too short to report each.
inline void reportSparsely(const Progress& progress, std::size_t done, std::size_t total) {
    if (done % 4096 == 0)
        progress(static_cast<double>(done) / static_cast<double>(total));
}

/// For one of several equal steps.
inline Progress stepOf(const Progress& whole, std::size_t step, std::size_t steps) {
    const double each = 1 / static_cast<double>(steps);
    return partOf(whole, static_cast<double>(step) * each, static_cast<double>(step + 1) * each);
}

class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

} // namespace orbfill
