#pragma once

#include <glm/vec3.hpp>

#include <cstdint>

namespace orbfill {

struct Rules;

/// The voxel grid, which gives seeds their centres. It is centred on the world's origin. In voxel coordinates it spans
/// 0..extent.
struct Grid {
    static constexpr int border = 5; ///< voxels on each side in which no centre lies
    static constexpr int maxExtent = 65536;
    static constexpr float leastRadius = 1.5F; ///< in voxels

    glm::ivec3 extent{2 * border + 1};
    float voxel = 1; ///< edge, in world units

    std::uint64_t voxelCount() const;
    glm::dvec3 toWorld(glm::dvec3 voxels) const { return (voxels - 0.5 * glm::dvec3(extent)) * double{voxel}; }
    glm::dvec3 toVoxels(glm::dvec3 world) const { return world / double{voxel} + 0.5 * glm::dvec3(extent); }
    bool operator==(const Grid&) const = default;
};

/// Throws an Error that names the key if the voxel is too large for radius.min or an axis would pass maxExtent.
Grid gridOf(const Rules& rules);

} // namespace orbfill
