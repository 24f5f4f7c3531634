#pragma once

#include "packing/gpu/program.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

struct DartRange {
    std::uint32_t first;
    std::uint32_t count;
};

class LandingSorter {
public:
    /// Reads the buffer of shaders/packer/landings.glsl, and gives its spheres in the order of their darts. They last
    /// until the next call.
    std::span<const Sphere> sort(const gpu::Buffer& landings, DartRange darts);

private:
    gpu::Program program_;
    gpu::Buffer buckets_;
    gpu::Buffer chains_;
    gpu::Buffer sorted_;
    std::vector<Sphere> spheres_;
};

} // namespace orbfill
