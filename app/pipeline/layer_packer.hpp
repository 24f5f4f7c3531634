#pragma once

#include "app/pipeline/replay.hpp"
#include "packing/darts/packer.hpp"
#include "packing/darts/size_mix.hpp"
#include "packing/rigid/piece_packer.hpp"
#include "packing/settle/settler.hpp"

namespace orbfill {

/// Adds one layer to a set: its darts, their settling, and the holes that this leaves.
class LayerPacker {
public:
    /// With a `replay`, each round of settling shows in the set and is offered to it. The result is the same.
    LayerPacker(SphereSet& spheres, Assets& assets, Replay* replay)
        : spheres_(spheres), assets_(assets), replay_(replay) {}

    /// Builds the container, and drops any work.
    void prepare(const LayerRules& rules);

    /// Then starts over, around the pins or the layers before. If it throws, the set is as it was.
    void start(SharedPacking given, std::uint32_t batchLimit);

    /// Works for about `budget`, and always gets somewhere. Returns whether work is left.
    bool step(Seconds budget);

    /// Gives back the memory that only packing needs.
    void trim();

    const PackStatus& status() const { return status_; }
    const ContainerMap& container() const { return container_; }

private:
    enum class Step { None, Darts, Settle, Holes, Pieces };

    Step beginDarts();
    Step throwDarts(Seconds budget);
    Step settle(Seconds budget);
    Step beginHoles();
    Step fillHoles(Seconds budget);
    Step finishMix();
    Step packPieces(Seconds budget);
    bool dartsMetGoal() const;
    Stop goalReachedOr(Stop otherwise) const;

    SphereSet& spheres_;
    Assets& assets_;
    Replay* replay_;
    LayerRules rules_;
    ContainerMap container_;
    SharedPacking given_;
    DartPlan plan_;
    std::optional<DartPlan> holes_;
    std::optional<SizeMix> mix_;
    std::optional<Packer> packer_;
    std::optional<Settler> settler_;
    std::optional<Packer> holePacker_; ///< apart from the other, so that each keeps its shaders
    std::optional<PiecePacker> piecePacker_;
    int pieceRounds_ = 0;
    int looseEndings_ = 0;
    Step step_ = Step::None;
    PackStatus status_;
};

} // namespace orbfill
