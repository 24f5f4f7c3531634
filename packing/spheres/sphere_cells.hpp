#pragma once

#include "packing/spheres/cell_lists.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

/// Cell lists that follow a SphereSet: each cell lists, in no set order, the index of every sphere that comes within
/// `margin` voxels of it, however many overlap there. Shaders read them through shaders/spheres/cell_lists.glsl.
class SphereCells {
public:
    explicit SphereCells(float margin) : margin_(margin) {}

    /// Lists only the new spheres if the set has merely grown. Cells have an edge of `cellEdge` voxels, or the least
    /// whole number above that the device's buffers allow.
    void update(const SphereSet& spheres, float cellEdge = 4, const Lister& lister = {});

    const CellLayout& layout() const { return lists_.layout(); }
    void bind(gpu::Program& program) const { lists_.bind(program); }

private:
    float margin_;
    CellLists lists_;
    std::uint64_t generation_ = 0;
    std::uint32_t listed_ = 0;
};

} // namespace orbfill
