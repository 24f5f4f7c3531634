#pragma once

#include "packing/base/box.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

/// The box around all spheres and the range of their radii, rounded outwards. Lengths are in voxels.
class SphereBounds {
public:
    /// Looks only at the new spheres if the set has merely grown.
    void update(const SphereSet& spheres);

    /// The grid's centre if there are no spheres.
    const Box& box() const { return box_; }
    Box worldBox(const Grid& grid) const { return {grid.toWorld(box_.low), grid.toWorld(box_.high)}; }
    glm::vec2 radii() const { return radii_; }

private:
    gpu::Program program_;
    gpu::Buffer least_;
    std::uint64_t generation_ = 0;
    std::uint32_t seen_ = 0;
    Box box_;
    glm::vec2 radii_{0};
};

} // namespace orbfill
