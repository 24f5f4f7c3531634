#pragma once

#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

/// Moments of a settling, evenly spread, to look back at. They keep within a share of the device's memory.
class Replay {
public:
    /// Offers the next moment. The last is always kept, memory allowing.
    void offer(const SphereSet& spheres, bool isLast);

    std::span<const SphereSet> moments() const { return moments_; }

private:
    std::vector<SphereSet> moments_;
    std::uint32_t offered_ = 0;
    std::uint32_t spacing_ = 1;
};

} // namespace orbfill
