#include "tests/bench/bench.hpp"

#include "packing/base/clock.hpp"
#include "packing/gpu/context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

namespace orbfill::bench {
namespace {

std::map<std::string, void (*)()>& sections() {
    static std::map<std::string, void (*)()> all;
    return all;
}

std::string formatTime(double seconds) {
    if (seconds <= 0)
        return "";
    if (seconds >= 86400)
        return fmt::format("{:.0f} days", seconds / 86400);
    if (seconds >= 1)
        return fmt::format("{:.{}f} s", seconds, seconds < 100 ? 2 : 0);
    return fmt::format("{:.3g} ms", seconds * 1000);
}

bool runSection(const std::string& name) {
    fmt::print("\n### {}\n\n| work | time | baseline | its time | ratio | note |\n|---|---|---|---|---|---|\n", name);
    try {
        sections().at(name)();
        return true;
    } catch (const std::exception& error) {
        fmt::print("Section {} failed: {}\n", name, error.what());
        return false;
    }
}

} // namespace

Section::Section(const char* name, void (*run)()) noexcept {
    sections()[name] = run;
}

void report(const Row& row) {
    const bool compared = row.baselineSeconds > 0 && row.seconds > 0;
    const double ratio = compared ? row.baselineSeconds / row.seconds : 0;
    fmt::print("| {} | {} | {} | {} | {} | {} |\n", row.work, formatTime(row.seconds), row.baseline,
               formatTime(row.baselineSeconds), compared ? fmt::format("{:.{}f}x", ratio, ratio < 100 ? 1 : 0) : "",
               row.note);
    std::fflush(stdout);
}

double onceSeconds(const std::function<void()>& work) {
    const auto start = Clock::now();
    work();
    gpu::finish();
    return secondsSince(start);
}

double medianSeconds(const std::function<void()>& work) {
    onceSeconds(work);
    std::vector<double> times{onceSeconds(work)};
    const size_t runs = times[0] > 3 ? 1 : times[0] > 0.3 ? 3 : 7;
    while (times.size() < runs)
        times.push_back(onceSeconds(work));
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

} // namespace orbfill::bench

int main(int argc, char** argv) try {
    using namespace orbfill;
    const gpu::Context context;
    fmt::print("Device: {}\n", gpu::device().name);
    std::vector<std::string> names(argv + 1, argv + argc);
    if (names.empty())
        for (const auto& section : bench::sections())
            names.push_back(section.first);
    const auto finished = std::count_if(names.begin(), names.end(), bench::runSection);
    return finished == std::ssize(names) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
