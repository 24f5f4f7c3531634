#include "renderer/film/row_queue.hpp"

#include "packing/gpu/program.hpp"

#include <algorithm>
#include <cmath>

namespace orbfill {

void RowQueue::push(Pace& pace, glm::ivec2 size, unsigned unitsPerPixel, std::function<void(Band)> work) {
    passes_.push_back({&pace, static_cast<double>(size.x) * unitsPerPixel, {0, size.y}, std::move(work)});
}

std::optional<Seconds> RowQueue::runBand(Seconds budget) {
    constexpr double groupRows = 8;
    Pass& pass = passes_.front();
    double units = std::clamp(budget.count() / 2, 0.005, 0.1) / pass.pace->secondsPerUnit;
    // Rows of spheres cost many times what rows of background do. In software that is felt, and short bands are free.
    if (gpu::device().software)
        units = std::min(units, 32768.0);
    const double rows = groupRows * std::max(std::floor(units / pass.unitsPerRow / groupRows), 1.0);
    const Band band{pass.left.first, static_cast<int>(std::min<double>(pass.left.first + rows, pass.left.end))};

    const std::uint64_t compiled = gpu::Program::compileCount();
    const auto start = Clock::now();
    pass.work(band);
    gpu::finish();
    const Seconds taken = Clock::now() - start;
    const bool typical = compiled == gpu::Program::compileCount();
    if (typical)
        pass.pace->secondsPerUnit =
            std::max(taken.count() / (pass.unitsPerRow * (band.end - band.first)), pass.pace->secondsPerUnit / 8);

    pass.left.first = band.end;
    if (pass.left.first == pass.left.end)
        passes_.pop_front();
    return typical ? std::optional(taken) : std::nullopt;
}

double RowQueue::unitsLeft() const {
    double units = 0;
    for (const Pass& pass : passes_)
        units += pass.unitsPerRow * (pass.left.end - pass.left.first);
    return units;
}

} // namespace orbfill
