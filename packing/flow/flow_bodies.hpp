#pragma once

#include "packing/flow/carrying.hpp"
#include "packing/flow/layer_flow.hpp"
#include "packing/settle/levels.hpp"

namespace orbfill {

using glsl::FlowBody;
using glsl::FlowOutcome;

/// A layer in the frame that is being made.
struct FlowingLayer {
    LayerFlow now;
    Carry fromLast;
    Carry fromFirst;
    bool wallsMove = false; ///< its container or its block has changed
};

/// When the spheres of a loop turn back. Times are in frames.
struct Homing {
    float framesLeft = 1e9; ///< until the first comes again
    float longest = 0;
    float spread = 0;
};

/// Spheres that flow, on the GPU, each in a slot. Pins have the first.
class FlowBodies {
public:
    /// Each goes to its slot, which may be the next past the last.
    void insert(std::span<const FlowBody> arrivals, std::span<const FlowingLayer> layers,
                std::span<const ShapePath> carriers, Assets& assets);
    void clear() { count_ = 0; }

    /// Moves on by one frame, and gives what became of each slot, until the next. `pins` are as flow/sense.comp.glsl
    /// has them.
    std::span<const FlowOutcome> advance(std::span<const FlowingLayer> layers, std::span<const glm::vec4> pins,
                                         const Homing& homing);

    /// Takes the bodies as they are for what these rules want. Nothing moves.
    void calibrate(std::span<const FlowingLayer> layers, std::span<const glm::vec4> pins);

    /// After advance(): the embryos of this frame's share of the layer's darts, in their order.
    std::vector<FlowBody> throwDarts(const LayerFlow& layer, std::uint32_t frame);

private:
    struct Tick {
        bool beginsFrame = true;
        bool isCalibrating = false;
        int count = 1; ///< in the frame
        Homing homing;
    };
    struct LayerPrograms {
        gpu::Program sense, births;
        std::array<gpu::Program, glsl::mostCarriers> boards;
    };

    void board(std::uint32_t arrivals, const LayerRules& layer, std::span<const ShapePath> carriers, Assets& assets);
    void prepare(std::span<const FlowingLayer> layers, std::span<const glm::vec4> pins);
    gpu::Program& bound(gpu::Program& program) const;
    gpu::Program& bound(gpu::Program& program, std::string file) const;
    void sense(const FlowingLayer& layer, glsl::SenseRun run, const Tick& tick);
    void move(std::span<const FlowingLayer> layers, const Tick& tick);
    void resize(std::span<const FlowingLayer> layers, const Tick& tick);

    std::vector<FlowOutcome> outcomesRead_;
    Grid grid_;
    Levels levels_;
    float harmless_ = 0;
    bool hasWalls_ = false;
    std::uint32_t count_ = 0;
    std::uint32_t pairCount_ = 0;

    gpu::Buffer bodies_, places_, ways_, pins_, walls_, heads_, links_, pairs_, outcomes_, arrivals_, counter_;
    gpu::Program insert_, file_, pair_, push_, move_, contest_, resize_;
    std::map<std::uint32_t, LayerPrograms> layerPrograms_; ///< apart, so that each layer keeps its shaders
};

} // namespace orbfill
