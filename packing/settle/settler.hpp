#pragma once

#include "packing/base/clock.hpp"
#include "packing/settle/annealing.hpp"
#include "packing/settle/bodies.hpp"

namespace orbfill {

/// Moves the darts of a set until they touch or rest. The result is the same however the work is cut up.
class Settler {
public:
    explicit Settler(SphereSet& spheres) : spheres_(spheres) {}

    struct Terms {
        bool keepsAll;    ///< the darts are just as many as were asked for
        bool mayGiveUp;   ///< others could be thrown; see shareThatFits()
        int looseEndings; ///< of earlier tries
        bool mayCull;     ///< or else it gives up
    };

    /// `plan` threw the set's darts, of which there must be some, and `radii` bounds their full radii.
    void start(const DartPlan& plan, glm::vec2 radii, Terms terms, Assets& assets);

    /// Works to the end of a round, or for about `budget` if that is less. Returns whether a round has ended.
    bool step(Seconds budget);

    bool isDone() const { return !round_; }
    std::optional<double> shareThatFits() const { return annealing_.shareThatFits(); }
    bool endedLoose() const { return annealing_.endedLoose(); }
    double progress() const { return annealing_.progress(); }

    /// Between rounds: puts the spheres into the set as they now are, up to the one with which the layer reaches its
    /// count or `mostMeasure`. Until they are done, they are trimmed so as not to overlap.
    struct Tally {
        std::uint32_t spheres = 0;
        double measure = 0; ///< their volume or area, in world units
    };
    Tally publish(const LayerRules& rules, double mostMeasure);

private:
    SphereSet& spheres_;
    Bodies bodies_;
    Annealing annealing_;
    std::optional<Round> round_;
    int stepsTaken_ = 0;
};

} // namespace orbfill
