#pragma once

#include "packing/scene/layers.hpp"
#include "packing/shapes/tree_program.hpp"

namespace orbfill {

/// The container's distance, cached in a sparse brick map. shaders/shapes/container_map.glsl reads it, in world units:
///     float containerMapDistance(vec3 p)              signed, safe to sphere-trace; -1e30 with no container
///     float containerMapDepthBound(vec3 p, float reach)   no point within `reach` of p lies deeper inside
class ContainerMap {
public:
    /// Rebuilds the map if the container, the block or the grid has changed. A layer on a surface needs none, and a
    /// flat one gets that of its section.
    void update(const LayerRules& layer, Assets& assets);

    void bind(gpu::Program& program) const;

    /// The volume of the container, or the area of its surface or its section, within the block and in world units.
    double measure() const { return measure_; }

    /// The share of that which spheres of this volume or area take.
    double fillOf(double spheres) const { return measure_ > 0 ? spheres / measure_ : 0; }

    /// For a layer on a surface: whether some of a mesh lies inside the rest.
    bool hasBuriedParts() const { return hasBuriedParts_; }

    /// Changes whenever the map does.
    std::uint64_t generation() const { return generation_; }

private:
    std::shared_ptr<const DistanceField> field_;
    gpu::Buffer noWords_{"an empty distance field", 0};
    glm::vec3 block_{0};
    Place place_ = Place::Volume;
    double measure_ = 0;
    bool hasBuriedParts_ = false;
    gpu::Program measureArea_;
    std::uint64_t generation_ = 0;
};

} // namespace orbfill
