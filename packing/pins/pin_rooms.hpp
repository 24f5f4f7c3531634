#pragma once

#include "packing/base/progress.hpp"
#include "packing/shapes/tree_program.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// Measures spheres that the packer did not place against a container, as their own grid sees it.
class PinRooms {
public:
    /// For each sphere, the largest radius up to its own that stays inside, in voxels; or, as a negative, how far its
    /// centre is outside.
    std::vector<float> measure(const Node& container, Part part, const Packing& packing, Assets& assets,
                               const Progress& progress);

private:
    gpu::Program depths_;
    gpu::Program exits_;
};

} // namespace orbfill
