#pragma once

#include "packing/spheres/sphere_cells.hpp"

namespace orbfill {

/// For each cell, whether it is occupied or else the largest empty box around it; see shaders/render/empty_map.glsl.
class EmptyMap {
public:
    /// In cells to each side. No larger box is sought.
    static int largestBox();

    /// Only the first `shown` spheres count.
    void build(const SphereCells& cells, std::uint32_t shown);

    const gpu::Texture& texture() const { return map_; }

private:
    gpu::Program program_;
    gpu::Texture map_;
    gpu::Texture spare_;
};

} // namespace orbfill
