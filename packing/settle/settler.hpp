#pragma once

#include "packing/base/clock.hpp"
#include "packing/settle/annealing.hpp"
#include "packing/settle/bodies.hpp"

namespace orbfill {

/// Moves the darts of a set until they touch or rest. The result is the same however the work is cut up.
class Settler {
public:
    explicit Settler(SphereSet& spheres) : spheres_(spheres) {}

    /// `plan` threw the set's darts, of which there must be some, and `radii` bounds their full radii. `keepsAll` says
    /// that they are just as many as were asked for.
    void start(const DartPlan& plan, glm::vec2 radii, bool keepsAll, Assets& assets);

    /// Works to the end of a round, or for about `budget` if that is less. Returns whether a round has ended.
    bool step(Seconds budget);

    bool isDone() const { return !round_; }
    double progress() const { return annealing_.progress(); }

    /// Between rounds: puts the spheres into the set as they now are, up to the one that reaches a limit, and gives the
    /// volume of all in it, in world units. Until they are done, they are trimmed so as not to overlap.
    double publish(std::uint32_t mostSpheres, double mostVolume);

private:
    SphereSet& spheres_;
    Bodies bodies_;
    Annealing annealing_;
    std::optional<Round> round_;
    int stepsTaken_ = 0;
};

} // namespace orbfill
