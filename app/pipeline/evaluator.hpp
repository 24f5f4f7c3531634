#pragma once

#include "app/pipeline/cached_packing.hpp"
#include "app/pipeline/replay.hpp"
#include "packing/darts/packer.hpp"
#include "packing/pins/pins.hpp"
#include "packing/settle/settler.hpp"

namespace orbfill {

/// Takes rules to spheres, for the command line and the editor alike: the container, the pins, the darts, their
/// settling and the holes that it leaves; or a cache's spheres in place of all that. Each step keeps its result until
/// its inputs change.
class Evaluator {
public:
    /// One that is watched shows each round of settling in its spheres, and keeps a replay. The result is the same.
    enum class Watched { No, Yes };

    explicit Evaluator(Assets& assets, Watched watched = Watched::No) : assets_(assets), watched_(watched) {}

    /// Starts over, from the cache if it holds for these rules. Throws an Error that names the key, file or limit. It
    /// then has no work, and keeps the spheres that it had.
    void start(const Rules& rules, const CachedPacking& cache = {});

    /// Works for about `budget`, and always gets somewhere. Returns whether work is left.
    bool step(Seconds budget);

    /// Works to the end.
    void run(const Progress& progress = ignoreProgress);

    /// Builds the container of a cache, which only its fill and the container's display need. Throws an Error if, say,
    /// its mesh has gone.
    void measure();

    /// Gives back the memory that only packing needs.
    void trim();
    void clear();

    /// Caps the darts judged together. It changes the speed, never the result.
    void limitBatch(std::uint32_t darts) { batchLimit_ = darts; }

    const PackStatus& status() const { return status_; }
    const SphereSet& spheres() const { return spheres_; }
    const Replay& replay() const { return replay_; }

    /// Null until it has been built for these rules.
    const ContainerMap* container() const { return containerIsCurrent_ ? &container_ : nullptr; }

private:
    enum class Step { None, Darts, Settle, Holes };

    Step throwDarts(Seconds budget);
    Step settle(Seconds budget);
    Step fillHoles(Seconds budget);
    Step throwAll();
    Step beginHoles();
    bool dartsMetGoal() const;

    Assets& assets_;
    Watched watched_;
    Rules rules_;
    DartPlan plan_;
    std::optional<DartPlan> holes_;
    ContainerMap container_;
    bool containerIsCurrent_ = false;
    PinPlacer pins_;
    SharedPacking placedPins_;
    SphereSet spheres_;
    Replay replay_;
    std::optional<Packer> packer_;
    std::optional<Settler> settler_;
    std::optional<Packer> holePacker_; ///< apart from the other, so that each keeps its shaders
    Step step_ = Step::None;
    std::uint32_t batchLimit_ = DartBudget::all;
    PackStatus status_;
};

} // namespace orbfill
