#pragma once

#include <functional>
#include <string>

namespace orbfill::bench {

/// One line of the table. Times are in seconds; a baseline is measured in the same run.
struct Row {
    std::string work;
    double seconds = 0;
    std::string baseline;
    double baselineSeconds = 0;
    std::string note;
};

void report(const Row& row);

/// Runs `work` once to warm up, then several times (fewer if it is slow), and gives the median wall time. Waits for the
/// GPU after each run.
double medianSeconds(const std::function<void()>& work);

/// One run, waiting for the GPU.
double onceSeconds(const std::function<void()>& work);

/// Declared at namespace scope, adds a section that `orbfill_bench [NAME...]` runs.
struct Section {
    Section(const char* name, void (*run)()) noexcept;
};

} // namespace orbfill::bench
