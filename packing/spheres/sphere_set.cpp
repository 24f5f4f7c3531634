#include "packing/spheres/sphere_set.hpp"

#include <atomic>

namespace orbfill {

void useGrid(gpu::Program& program, const Grid& grid) {
    program.set("gridExtent", glm::vec3(grid.extent)).set("voxelEdge", grid.voxel);
}

SphereSet::SphereSet(const Packing& packing) {
    assign(packing);
}

void SphereSet::bind(gpu::Program& program) const {
    useGrid(program, grid_);
    program.bind("Spheres", buffer_).set("sphereCount", count_);
}

Packing SphereSet::download() const {
    return {grid_, buffer_.read<Sphere>(count_)};
}

void SphereSet::assign(const Packing& packing) {
    static std::atomic<std::uint64_t> generations;
    generation_ = ++generations;
    grid_ = packing.grid;
    count_ = 0;
    append(packing.spheres);
}

void SphereSet::append(std::span<const Sphere> spheres) {
    buffer_.reserve("the sphere list", (count_ + spheres.size()) * sizeof(Sphere), count_ * sizeof(Sphere));
    buffer_.write(spheres, count_);
    count_ += static_cast<std::uint32_t>(spheres.size());
}

} // namespace orbfill
