#pragma once

#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

struct DartRange {
    std::uint32_t first;
    std::uint32_t count;
};

class LandingSorter {
public:
    /// Takes the buffer of shaders/darts/landings.glsl and the balls that it speaks of, and writes them past the end of
    /// the set, in the order of their darts. Gives their radii, which last until the next call.
    std::span<const float> sort(const gpu::Buffer& landings, const gpu::Buffer& balls, std::uint32_t count,
                                DartRange darts, const SphereSet& spheres, std::uint32_t layer);

private:
    gpu::Program sort_;
    gpu::Buffer buckets_;
    gpu::Buffer chains_;
    gpu::Buffer sorted_;
    std::vector<float> radii_;
};

} // namespace orbfill
