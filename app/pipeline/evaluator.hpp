#pragma once

#include "app/pipeline/cached_packing.hpp"
#include "packing/darts/packer.hpp"
#include "packing/pins/pins.hpp"

namespace orbfill {

/// Takes rules to spheres, for the command line and the editor alike: the container, then the pins, then the darts; or
/// a cache's spheres in place of all that. Each step keeps its result until its inputs change.
class Evaluator {
public:
    explicit Evaluator(Assets& assets) : assets_(assets) {}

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
    void trim() { packer_.reset(); }
    void clear();

    /// Caps the darts judged together. It changes the speed, never the result.
    void limitBatch(std::uint32_t darts) { batchLimit_ = darts; }

    const PackStatus& status() const { return status_; }
    const SphereSet& spheres() const { return spheres_; }

    /// Null until it has been built for these rules.
    const ContainerMap* container() const { return containerIsCurrent_ ? &container_ : nullptr; }

private:
    Assets& assets_;
    Rules rules_;
    ContainerMap container_;
    bool containerIsCurrent_ = false;
    PinPlacer pins_;
    SphereSet spheres_;
    std::optional<Packer> packer_;
    bool packing_ = false;
    std::uint32_t batchLimit_ = DartBudget::all;
    PackStatus status_;
};

} // namespace orbfill
