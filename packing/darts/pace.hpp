#pragma once

#include "packing/darts/board.hpp"
#include "packing/darts/landing_sorter.hpp"

namespace orbfill {

/// Whole passes are the cheapest to throw.
constexpr std::uint32_t dartsPerPass = 1 << glsl::sliceBits;

/// Sizes the batches. Each costs a few rounds however small it is, but in a large one most candidates only get in each
/// other's way. Like the Refiner, it changes the speed and never the result.
class Pace {
public:
    /// At the start of a stage, with `thrown` darts behind it, and perhaps a quota.
    void restart(const Board& board, std::uint32_t thrown, std::uint32_t quota);

    /// The darts to throw next, of those up to `end`, to take no more than about `seconds`.
    DartRange next(std::uint32_t thrown, std::uint32_t end, double seconds) const;

    /// Learns from a batch. `load` is its candidates over the most that fit; above 1 the batch was given up.
    void learn(DartRange darts, double load, double seconds);

    std::uint32_t thrownAtRestart() const { return thrownAtRestart_; }
    void limit(std::uint32_t darts) { limit_ = darts; }

private:
    std::uint32_t limit_ = DartBudget::all;
    std::uint32_t thrownAtRestart_ = 0;
    double worthwhile_ = 0;
    double dartsPerSecond_ = 0;
};

} // namespace orbfill
