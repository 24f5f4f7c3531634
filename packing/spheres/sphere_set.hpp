#pragma once

#include "packing/gpu/program.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// Sets the uniforms of shaders/spheres/sphere.glsl.
void useGrid(gpu::Program& program, const Grid& grid);

/// A packing in GPU memory. Shaders read it through shaders/spheres/sphere_set.glsl.
class SphereSet {
public:
    explicit SphereSet(const Packing& packing = {});

    const Grid& grid() const { return grid_; }
    std::uint32_t count() const { return count_; }

    /// Unique among all sets. While it stays the same, spheres have only been appended, so what was derived from the
    /// earlier ones still holds.
    std::uint64_t generation() const { return generation_; }

    void bind(gpu::Program& program) const;
    Packing download() const;

    /// Starts a new generation.
    void assign(const Packing& packing);

    void append(std::span<const Sphere> spheres);

private:
    Grid grid_;
    gpu::Buffer buffer_;
    std::uint32_t count_ = 0;
    std::uint64_t generation_ = 0;
};

} // namespace orbfill
