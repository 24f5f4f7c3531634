#pragma once

#include "packing/gpu/team_queue.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

/// Cubic cells over a box of the grid. Lengths are in voxels.
struct CellLayout {
    glm::ivec3 count{1};
    glm::vec3 origin{0}; ///< of the first cell
    float edge = 1;
    float margin = 0;   ///< a cell lists the spheres that come this near
    bool wraps = false; ///< the cells at a seam of the grid list the spheres across it too

    /// Covers origin .. origin + size with cells of `edge`, or of the least whole edge that the device's buffers allow.
    /// Throws an Error that names the limit if that is more than three times as long.
    static CellLayout covering(float origin, glm::ivec3 size, float edge, float margin,
                               const gpu::Device& device = gpu::device());

    std::uint64_t cells() const;
    std::uint64_t bytes() const;
};

/// The shader that lists them. Another may be built on this one, to list fewer.
struct Lister {
    std::string file = "spheres/list_spheres.comp.glsl";
    std::function<void(gpu::Program&)> bind = [](gpu::Program& /*needsNothing*/) {};
};

/// For each cell, the indices of the spheres near it. No list ever drops one.
class CellLists {
public:
    /// Empties the lists.
    void reset(const CellLayout& layout);

    /// Takes at once the memory for a layout that a later reset() will ask for.
    void reserve(const CellLayout& layout);

    /// Lists the spheres from `first` on; those before it must be listed already.
    void add(const SphereSet& spheres, std::uint32_t first, const Lister& lister = {});

    /// After a shader has called listBall(): whether it ran out of links. If so there are more now, and the lists are
    /// empty. Waits for the GPU.
    bool recoverFromOverflow();

    const CellLayout& layout() const { return layout_; }
    void bind(gpu::Program& program) const;

private:
    void clear();
    std::uint32_t linkCapacity() const;

    CellLayout layout_;
    gpu::Buffer cells_;
    gpu::Buffer links_;
    gpu::TeamQueue queue_;
    gpu::Program queueSpheres_;
    gpu::Program listSpheres_;
};

} // namespace orbfill
