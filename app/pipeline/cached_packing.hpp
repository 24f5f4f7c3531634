#pragma once

#include "packing/scene/scene_checks.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// The spheres of a cache, if there is one, and the rules that they stand for.
struct CachedPacking {
    SharedPacking packing;
    std::shared_ptr<const Rules> rules;

    /// Whether they are still the answer, as they are until a rule changes in a way that would repack.
    bool holdsFor(const Rules& now) const { return packing && effectOfChange(*rules, now) < Effect::Repack; }

    /// That of the spheres that these rules come to.
    Grid gridFor(const Rules& now) const { return holdsFor(now) ? packing->grid : gridOf(now); }

    bool operator==(const CachedPacking&) const = default;
};

} // namespace orbfill
