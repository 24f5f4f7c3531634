#include "packing/spheres/sphere_cells.hpp"

namespace orbfill {

void SphereCells::update(const SphereSet& spheres, float cellEdge, const Lister& lister) {
    // Until this returns, the lists belong to no generation: a failure must not leave half a list looking whole.
    if (std::exchange(generation_, 0) != spheres.generation()) {
        const auto layout = CellLayout::covering(0, spheres.grid().extent, cellEdge, margin_);
        lists_.reserve(layout);
        lists_.reset(layout);
        listed_ = 0;
    }
    lists_.add(spheres, listed_, lister);
    listed_ = spheres.count();
    generation_ = spheres.generation();
}

} // namespace orbfill
