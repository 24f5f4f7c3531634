#pragma once

#include "packing/base/clock.hpp"
#include "packing/darts/pace.hpp"
#include "packing/darts/pack_status.hpp"
#include "packing/darts/refiner.hpp"
#include "packing/darts/schedule.hpp"
#include "packing/darts/thrower.hpp"

namespace orbfill {

/// Throws darts on the GPU, and adds those that land to a set. After every step its spheres are exactly those that
/// throwing the first status().darts darts one at a time would give, however the work was cut up. Darts
/// that climb come in batches that only the plan and the kind of device decide.
class Packer {
public:
    Packer(SphereSet& spheres, const ContainerMap& container) : spheres_(spheres), container_(container) {}

    /// Starts over, around `pins`, in the container as it now is. Those of the plan's layer count in its status.
    /// Compiles only if a tree's structure has changed. Throws an Error that names the key, file or limit, and then
    /// holds no work until it is started again.
    void start(const DartPlan& plan, SharedPacking pins, Assets& assets);

    /// Works for about `budget`, and always gets somewhere. Returns whether work is left.
    bool step(Seconds budget);

    /// Caps the darts judged together. It changes the speed, never the result.
    void limitBatch(std::uint32_t darts) { pace_.limit(darts); }

    const PackStatus& status() const { return status_; }

    /// The least and the greatest full radius of the darts that have landed, in voxels.
    glm::vec2 radii() const { return radii_; }

    /// How many darts have landed in each stage that has begun. No stage follows one that misses its quota.
    std::span<const std::uint32_t> landedByStage() const { return landed_; }

    /// Throws an Error for a grid that packing and showing would take past the device's limits or memory. It needs no
    /// context.
    static void checkFits(const Rules& rules, const gpu::Device& device);

private:
    bool advance(Seconds budget);
    void layBoard();
    void planBatch(Seconds budget);
    void refine();
    void throwBatch(DartRange darts);
    void accept(std::span<const float> radii);
    void checkTargets();
    void tally(double radius);

    SphereSet& spheres_;
    const ContainerMap& container_;
    Board board_{spheres_};
    Thrower thrower_;
    Refiner refiner_;
    Pace pace_;

    DartPlan plan_;
    glm::vec2 radii_{0};
    PackStatus status_;
    std::optional<RuleTrees> trees_; ///< none while there is no work
    std::deque<DartStage> stages_;
    std::vector<std::uint32_t> landed_;
    float pinnedRadius_ = 0;

    bool boardIsLaid_ = false;
    std::optional<DartRange> plannedBatch_;
};

} // namespace orbfill
