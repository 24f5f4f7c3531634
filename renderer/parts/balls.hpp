#pragma once

#include "packing/spheres/sphere_set.hpp"
#include "renderer/camera.hpp"

namespace orbfill {

/// Each sphere as a centre and a radius in GPU memory, which spares rays the hash; and the box around them all and the
/// range of their radii, rounded outwards. Lengths are in voxels.
class Balls {
public:
    /// Looks only at the new spheres if the set has merely grown.
    void update(const SphereSet& spheres);

    /// The grid's centre if there are no spheres.
    const Box& box() const { return box_; }
    Box worldBox(const Grid& grid) const { return {grid.toWorld(box_.low), grid.toWorld(box_.high)}; }
    glm::vec2 radii() const { return radii_; }
    const gpu::Buffer& buffer() const { return balls_; }

private:
    gpu::Buffer balls_;
    gpu::Program program_;
    gpu::Buffer least_;
    std::uint64_t generation_ = 0;
    std::uint32_t seen_ = 0;
    Box box_;
    glm::vec2 radii_{0};
};

} // namespace orbfill
