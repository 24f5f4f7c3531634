#pragma once

#include "packing/shapes/tree_program.hpp"

namespace orbfill {

/// The container's distance, cached in a sparse brick map. shaders/shapes/container_map.glsl reads it, in world units:
///     float containerMapDistance(vec3 p)              signed, safe to sphere-trace; -1e30 with no container
///     float containerMapDepthBound(vec3 p, float reach)   no point within `reach` of p lies deeper inside
class ContainerMap {
public:
    /// Rebuilds the map if the container, the block or the grid has changed.
    void update(const Rules& rules, Assets& assets);

    void bind(gpu::Program& program) const;

    /// Of the part of the block that is inside the container, in world units.
    double volume() const { return volume_; }

    /// The share of it that spheres of this volume take.
    double fillOf(double spheres) const { return volume_ > 0 ? spheres / volume_ : 0; }

    /// Changes whenever the map does.
    std::uint64_t generation() const { return generation_; }

private:
    std::shared_ptr<const DistanceField> field_;
    gpu::Buffer noWords_{"an empty distance field", 0};
    glm::vec3 block_{0};
    double volume_ = 0;
    std::uint64_t generation_ = 0;
};

} // namespace orbfill
