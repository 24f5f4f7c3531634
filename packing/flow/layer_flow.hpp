#pragma once

#include "packing/darts/dart_rules.hpp"
#include "shaders/flow/records.hpp"

namespace orbfill {

/// One layer's rules in one frame, as the flow's shaders want them. Lengths are in voxels.
struct LayerFlow {
    /// No body of the layer is larger than `largest`, in world units.
    LayerFlow(const LayerRules& layer, float largest, Assets& assets);

    /// For a shader that includes flow/wanted.glsl.
    gpu::Program& load(gpu::Program& program, std::string file) const;

    /// Where in a mix a radius lies, in 0..1. `chance` picks among the places of a size that is no band.
    float drawOf(float radius, float chance) const;
    std::size_t sizeDrawn(float draw) const;

    /// That of its largest body.
    float mostHalo() const { return way.most + haloMargin(); }
    float leastHalo() const { return way.least + haloMargin(); }
    float haloMargin() const { return 1.5F * way.stride + way.gap + way.swell; }

    DartPlan plan; ///< of its births
    DartRules full;
    RuleTrees trees;
    glsl::FlowWay way{};
    std::vector<glm::vec4> mixedSizes; ///< as flow/wanted.glsl has them
};

} // namespace orbfill
