#include "packing/darts/pace.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace orbfill {
namespace {

struct Tuning {
    double firstDartsPerLargestSphere;
    double firstDartsPerCell; ///< on a board that earlier stages have nearly filled
    double growth;            ///< the next batch, over all darts since the restart
    double firstDartsPerSecond;
    double overheadInDarts; ///< a batch this large costs little more than a smaller one
};

/// A GPU pays for each round, and software for each candidate.
const Tuning& tuning() {
    static constexpr Tuning gpu{8, 16384, 3, 1e9, 1 << 22};
    static constexpr Tuning software{2, 64, 1.5, 1e6, 1 << 14};
    return gpu::device().software ? software : gpu;
}

} // namespace

void Pace::restart(const Board& board, std::uint32_t thrown, std::uint32_t quota) {
    thrownAtRestart_ = thrown;
    const double forQuota = quota > 0 ? 4.0 * quota + 256 : INFINITY;
    worthwhile_ = std::min(tuning().firstDartsPerCell * static_cast<double>(board.layout().cells()), forQuota);
    if (thrown > 0)
        return;
    // On an empty board every dart wants the largest radius, and those that overlap have to take turns.
    const DartRules& rules = board.rules();
    const glm::dvec3 across = glm::max(
        0.5F * glm::vec3(rules.grid.extent - 2 * Grid::border) / (rules.maxRadius / rules.fraction + rules.gap), 1.0F);
    worthwhile_ = std::min(tuning().firstDartsPerLargestSphere * across.x * across.y *
                               (rules.place == Place::Flat ? 1 : across.z),
                           forQuota);
    dartsPerSecond_ = tuning().firstDartsPerSecond;
}

DartRange Pace::next(std::uint32_t thrown, std::uint32_t end, double seconds) const {
    const double tooFewToTime = std::clamp(thrown / 8.0, 256.0, tuning().overheadInDarts);
    const double inTime = std::max(dartsPerSecond_ * seconds, tooFewToTime);
    const double most = std::min({worthwhile_, inTime, static_cast<double>(limit_)});
    if (most >= end - thrown)
        return {thrown, end - thrown};
    const std::uint32_t count = std::max(static_cast<std::uint32_t>(most), 1U);
    const std::uint32_t overhang = (thrown + count) % dartsPerPass;
    return {thrown, overhang < count / 2 ? count - overhang : count};
}

void Pace::learn(DartRange darts, double load, double seconds) {
    const double thatFit = darts.count / std::max(load, 1e-6);
    if (load > 1) {
        worthwhile_ = 0.7 * thatFit;
        return;
    }
    // Ever fewer darts find room, so a batch somewhat past what would have fitted last time fits now.
    worthwhile_ = std::min(tuning().growth * (darts.first + darts.count - thrownAtRestart_), 1.4 * thatFit);
    dartsPerSecond_ = darts.count / seconds;
}

} // namespace orbfill
