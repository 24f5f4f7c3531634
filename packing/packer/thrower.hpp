#pragma once

#include "packing/packer/board.hpp"
#include "packing/packer/landing_sorter.hpp"

namespace orbfill {

/// Judges a batch of darts in parallel, with the result of judging them in turn.
class Thrower {
public:
    void prepare(const RuleTrees& trees, const CellLayout& finest);

    /// How many candidates one batch may have.
    std::uint32_t capacity() const { return capacity_; }

    /// Throws darts at the board, and counts those that find room on it as it stands: the candidates.
    std::uint32_t findCandidates(DartRange darts, const Board& board);

    /// Settles the candidates just found, which must be within capacity(), and adds the spheres to the board. They
    /// come back in the order of their darts, and last until the next call.
    std::span<const Sphere> settle(DartRange darts, std::uint32_t candidates, const RuleTrees& trees, Board& board,
                                   std::uint32_t spheresBefore);

    static std::uint64_t bytesFor(const CellLayout& finest);

private:
    void runRounds(std::uint32_t candidates);

    std::uint32_t capacity_ = 0;
    LandingSorter sorter_;
    gpu::Buffer candidates_;
    gpu::Buffer pending_;
    gpu::Buffer landings_;
    gpu::TeamQueue queue_;
    gpu::Program throw_;
    gpu::Program sweep_;
    gpu::Program judge_;
    gpu::Program claim_;
    gpu::Program commit_;
};

} // namespace orbfill
