#pragma once

#include "packing/fields/tree_program.hpp"

namespace orbfill {

/// The container's distance, cached in a sparse brick map. shaders/fields/container_map.glsl reads it, in world units:
///     float containerMapDistance(vec3 p)              signed, safe to sphere-trace; -1e30 with no container
///     float containerMapDepthBound(vec3 p, float reach)   no point within `reach` of p lies deeper inside
class ContainerMap {
public:
    /// Rebuilds the map if the container, the block or the grid has changed.
    void update(const Rules& rules, Assets& assets);

    void bind(gpu::Program& program) const;

    /// Of the part of the block that is inside the container, in world units.
    double volume() const;
};

} // namespace orbfill
