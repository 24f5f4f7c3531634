#pragma once

#include "packing/gpu/program.hpp"

namespace orbfill {

/// The grids in which settling spheres find their neighbours: one for each doubling of the size. Lengths are in voxels.
class Levels {
public:
    Levels() = default;

    /// For bodies of any size between the two `moving` ones, and for pins.
    Levels(glm::vec3 block, glm::vec2 moving, std::span<const float> pinSizes);

    /// Whether some body that moves lies in a higher level than another body.
    bool needsPushes() const { return needsPushes_; }

    /// These depend on the skin: how far apart neighbours may be, over the smaller size.
    std::uint64_t cells(float skin) const;
    void bind(gpu::Program& program, float skin) const;

private:
    glm::vec3 cellCount(float largest, float skin) const;

    glm::vec3 block_{1};
    float firstSize_ = 1;
    std::vector<float> largest_; ///< in each level; 0 in one that is empty
    bool needsPushes_ = false;
};

} // namespace orbfill
