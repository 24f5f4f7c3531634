#pragma once

#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

/// Frames of how one packing came about. Each sphere has the colour that it ends with.
class MakingOf {
public:
    /// The spheres swell into place in their order, at an even rate. The last of `frames` has them all.
    const SphereSet& growth(const SphereSet& whole, std::uint32_t frame, std::uint32_t frames);

    /// They pass through the moments of their settling, and then any that landed after that grow.
    const SphereSet& settling(const SphereSet& whole, std::span<const SphereSet> moments, std::uint32_t frame,
                              std::uint32_t frames);

private:
    /// Those before `first` are there from the start.
    const SphereSet& grown(const SphereSet& whole, std::size_t first, double frame, double frames);
    const SphereSet& shown(Packing packing, const SphereSet& whole, std::span<const glsl::Birthplace> birthplaces);

    SphereSet shown_;
    std::vector<double> momentTimes_; ///< in 0..1
    std::shared_ptr<const SphereSet> paintModel_;
    std::uint64_t modelled_ = 0; ///< the generation that that is a copy of
};

} // namespace orbfill
