#pragma once

#include "packing/flow/roster.hpp"
#include "packing/shapes/container.hpp"

namespace orbfill {

/// The rules of one frame.
struct FlowFrame {
    std::uint32_t number = 1;
    std::vector<LayerRules> layers;
    SharedPacking pins;               ///< as many in every frame
    std::vector<WorldSphere> heralds; ///< likewise: where pins are about to be
};

/// Takes a packing from frame to frame as its rules change. Spheres keep their seeds, push each other aside, and grow
/// in or shrink away, and in no frame do two overlap. A frame depends only on those before it, never on the clock.
class Flow {
public:
    explicit Flow(Assets& assets) : assets_(assets) {}

    /// Starts over, from spheres that were packed by the rules of `frame`.
    void start(const Packing& spheres, const FlowFrame& frame, const Animation& animation);

    /// Makes the next frame.
    void advance(const FlowFrame& frame, SphereSet& spheres);

private:
    struct LayerState {
        LayerRules first;
        LayerRules last;
        float largest = 0; ///< that any of its spheres has been, in world units
        std::uint32_t endDart = DartBudget::all;
        ContainerMap container; ///< only for a fill
    };

    std::vector<FlowingLayer> moveOnTo(const FlowFrame& frame);
    Homing homingAt(std::uint32_t frame) const;
    void breed(const FlowingLayer& layer, LayerState& state, std::span<const FlowOutcome> outcomes, std::uint32_t frame,
               std::vector<FlowBody>& born);

    Assets& assets_;
    FlowBodies bodies_;
    Roster roster_;
    std::vector<LayerState> layers_;
    Animation animation_;
    std::vector<ShapePath> carriers_;
    std::uint32_t lastChange_ = 1; ///< the last frame in which a rule changed
};

} // namespace orbfill
