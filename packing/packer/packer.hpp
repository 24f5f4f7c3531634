#pragma once

#include "packing/base/clock.hpp"
#include "packing/base/progress.hpp"
#include "packing/fields/container.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

enum class Stop { NotYet, DartsThrown, CountReached, FillReached, NothingFits };

struct PackStatus {
    std::uint32_t darts = 0; ///< thrown so far
    std::uint32_t dartBudget = 0;
    std::uint32_t spheres = 0;
    double fill = 0;     ///< sphere volume over container volume
    double progress = 0; ///< 0..1, roughly even in time
    double seconds = 0;  ///< spent in steps
    Stop stop = Stop::NotYet;
};

/// A sentence on why a packing stopped: how far it got if it missed its count or fill, and what to change.
std::string explainStop(const PackStatus& status, const Rules& rules);

/// Packs spheres on the GPU. After every step the spheres are exactly those that throwing the first status().darts
/// darts one at a time would give, however the work was cut up.
class Packer {
public:
    explicit Packer(Assets& assets);
    ~Packer();

    /// Starts over. Compiles only if a tree's structure has changed. Throws an Error that names the key, file or limit;
    /// the packer then holds no work until it is started again.
    void start(const Rules& rules, const Progress& progress = ignoreProgress);

    /// Works for about `budget`, and always gets somewhere. Returns whether work is left.
    bool step(Seconds budget);

    /// Works to the end.
    void run(const Progress& progress = ignoreProgress);

    /// Caps the darts judged together. It changes the speed, never the result.
    void limitBatch(std::uint32_t darts);

    const PackStatus& status() const;
    const SphereSet& spheres() const;
    const ContainerMap& container() const;

    /// The GPU memory that packing and showing these rules will take, roughly. Throws the Error that start() would for
    /// a grid beyond the device's limits or memory, without allocating anything.
    static std::uint64_t checkFits(const Rules& rules);

private:
    class Job;
    std::unique_ptr<Job> job_;
};

} // namespace orbfill
