#pragma once

#include "packing/base/clock.hpp"
#include "packing/darts/pack_status.hpp"
#include "packing/pieces/piece_store.hpp"
#include "packing/rigid/piece_annealing.hpp"
#include "packing/rigid/piece_plan.hpp"
#include "packing/rigid/shares.hpp"
#include "packing/shapes/container.hpp"

#include <unordered_set>

namespace orbfill {

/// Adds one layer of pieces, or of spheres that go between the pieces of earlier layers. The result is the same however
/// the work is cut up.
class PiecePacker {
public:
    static constexpr std::uint32_t maxBodies = 1'000'000; ///< with all before them

    PiecePacker(const ContainerMap& container, Assets& assets) : container_(container), assets_(assets) {}

    /// Starts over. Throws an Error that names the key, file or limit.
    void start(const LayerRules& rules, const Packing& given);

    /// Throws a batch of darts, or settles for a round. Returns whether work is left.
    bool advance();

    bool isSettling() const { return annealing_.has_value(); }
    const PackStatus& status() const { return status_; }

    /// The given spheres and pieces, and then the layer's own as they now are.
    Packing packing() const;

private:
    void checkRules() const;
    void beginDarts(DartPlan plan);
    void aim(gpu::Program& program, const DartStage& stage) const;
    void throwBatch(const DartStage& stage);
    void endDarts();
    void settle();
    void cull(const PieceRound& round, std::span<const RigidStrain> strains);
    void endSettling();
    void finish();

    void tally(const RigidBody& body, int count);
    double measureOf(const RigidBody& body) const;
    bool reaches(const Population& goal) const;

    const ContainerMap& container_;
    Assets& assets_;
    PieceStore store_;
    RigidBodies bodies_;

    LayerRules rules_;
    Packing given_; ///< with the layer's kinds too
    std::unordered_set<std::uint32_t> givenSeeds_;
    std::uint32_t firstKind_ = 0;
    std::optional<MeanPiece> mean_;
    std::vector<RigidBody> placed_; ///< the layer's own
    Shares shares_;

    DartPlan plan_;
    std::optional<DartPlan> holes_;
    int tries_ = 0;
    int passes_ = 0; ///< whose pieces are now among the given ones
    bool dartsMetGoal_ = false;
    bool isInHoles_ = false;
    std::uint32_t firstDart_ = 0; ///< of the plan
    double batch_ = 0;

    std::optional<PieceAnnealing> annealing_;
    ContactSearch search_;
    float sinking_ = 0;
    double owed_ = 0; ///< the volume that is yet to be culled
    PackStatus status_;
};

} // namespace orbfill
