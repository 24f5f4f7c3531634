#pragma once

#include "packing/darts/board.hpp"
#include "packing/darts/landing_sorter.hpp"

namespace orbfill {

/// Judges a batch of darts in parallel, with the result of judging them in turn. Darts that climb go by size
/// within their batch, so their result depends on how the batches are cut.
class Thrower {
public:
    void prepare(const RuleTrees& trees, const CellLayout& finest, const Packing& pins, const DartPlan& plan);

    /// How many candidates one batch may have.
    std::uint32_t capacity() const { return capacity_; }

    /// Throws darts at the board, and counts those that find room on it as it stands: the candidates.
    std::uint32_t findCandidates(DartRange darts, const Board& board);

    /// Resolves the candidates just found, which must be within capacity(), and for which the board's set must have
    /// room. Their spheres are listed on the board and left past the set's end, in the order of their darts. Gives
    /// their radii, which last until the next call; or nothing if the board has overflowed.
    std::optional<std::span<const float>> resolve(DartRange darts, std::uint32_t candidates, const RuleTrees& trees,
                                                  Board& board);

    static std::uint64_t bytesFor(const CellLayout& finest);

private:
    std::vector<gpu::Program*> roundPasses();
    void runRounds(std::uint32_t candidates);

    bool climbs_ = false;
    std::uint32_t layer_ = 0;
    std::uint32_t capacity_ = 0;
    LandingSorter sorter_;
    gpu::Buffer candidates_;
    gpu::Buffer takenSeeds_;
    gpu::Buffer pending_;
    gpu::Buffer landings_;
    gpu::TeamQueue queue_;
    gpu::Program throw_;
    gpu::Program sweep_;
    gpu::Program judge_;
    gpu::Program climb_;
    gpu::Program claim_;
    gpu::Program commit_;
};

} // namespace orbfill
