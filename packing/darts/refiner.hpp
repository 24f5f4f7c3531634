#pragma once

#include "packing/darts/board.hpp"
#include "packing/shapes/container.hpp"

#include <deque>

namespace orbfill {

/// Shuts parts of the board where no dart can land, so that darts there die on one bit. It only ever saves time: the
/// packing is the same however much or little is shut.
class Refiner {
public:
    void prepare(const RuleTrees& trees, bool wraps);

    /// After the board has been laid.
    void restart();

    /// Plans the passes that will pay for themselves, given the darts thrown at this board, those about to be, and all
    /// that are left for it.
    void plan(const Board& board, double thrown, double next, double left);

    bool busy() const { return !passes_.empty(); }

    /// Does a short piece of the planned work.
    void work(const Board& board, const RuleTrees& trees, const ContainerMap& container);

    /// Whether the last pass over the spheres found no part open, so that no dart can land on this board.
    bool shutEverything() const;

private:
    enum class Pass { RulesByCell, RulesByPart, Spheres, SpheresFinely };

    void shutByRules(bool byParts, std::uint32_t cells);

    bool rulesShutSpace_ = false;
    bool rulesDoneByCell_ = false;
    bool rulesDoneByPart_ = false;
    double thrownAtLastPass_ = -1;
    std::deque<Pass> passes_;
    std::uint32_t nextCell_ = 0;
    gpu::Buffer anyOpen_;
    gpu::Buffer mixedCells_;
    gpu::Program byRules_;
    gpu::Program bySpheres_;
};

} // namespace orbfill
