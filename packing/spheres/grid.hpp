#pragma once

#include "shaders/spheres/hash.hpp"

#include <glm/common.hpp>

namespace orbfill {

/// The voxel grid, which gives seeds their centres. It is centred on the world's origin. In voxel coordinates it spans
/// 0..extent.
struct Grid {
    static constexpr int border = glsl::gridBorder;
    static constexpr int maxExtent = 65536;
    static constexpr float leastRadius = 1.5F; ///< in voxels

    glm::ivec3 extent{2 * border + 1};
    float voxel = 1;   ///< edge, in world units
    glm::vec3 tile{0}; ///< the block's size in world units along the axes on which it wraps, and 0 along the others

    bool wraps() const { return tile != glm::vec3(0); }
    glm::dvec3 period() const { return glm::dvec3(tile) / double{voxel}; }
    /// The whole periods that come nearest to an offset, in voxels.
    glm::dvec3 lapsIn(glm::dvec3 offset) const {
        return period() * glm::round(offset * glm::sign(period()) / glm::max(period(), 1.0));
    }
    std::uint64_t voxelCount() const { return static_cast<std::uint64_t>(extent.x) * extent.y * extent.z; }
    glm::dvec3 toWorld(glm::dvec3 voxels) const { return (voxels - 0.5 * glm::dvec3(extent)) * double{voxel}; }
    glm::dvec3 toVoxels(glm::dvec3 world) const { return world / double{voxel} + 0.5 * glm::dvec3(extent); }
    bool operator==(const Grid&) const = default;
};

} // namespace orbfill
