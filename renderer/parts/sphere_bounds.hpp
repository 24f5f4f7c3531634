#pragma once

#include "packing/base/box.hpp"
#include "packing/spheres/sphere_set.hpp"
#include "shaders/render/records.hpp"

namespace orbfill {

/// Layer i is bit i.
using LayerMask = std::uint32_t;

/// The box around all spheres and the range of their radii, rounded outwards. Lengths are in voxels.
class SphereBounds {
public:
    /// Looks only at the new spheres if the set has merely grown.
    void update(const SphereSet& spheres);

    struct Extent {
        Box box; ///< the grid's centre if there are no spheres
        glm::vec2 radii{0};
        glm::vec2 indices{0}; ///< the first, and one past the last
    };
    Extent of(LayerMask layers) const;

    const Box& box() const { return all_.box; }
    Box worldBox(const Grid& grid) const { return {grid.toWorld(box().low), grid.toWorld(box().high)}; }
    glm::vec2 radii() const { return all_.radii; }

private:
    gpu::Program program_;
    gpu::Buffer least_;
    std::uint64_t generation_ = 0;
    std::uint32_t seen_ = 0;
    glm::vec3 middle_{0};
    std::vector<glsl::Extremes> layers_;
    Extent all_;
};

} // namespace orbfill
