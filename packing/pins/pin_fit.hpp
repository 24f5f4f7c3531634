#pragma once

#include "packing/base/progress.hpp"
#include "packing/pins/nearest_seeds.hpp"
#include "packing/pins/pin_list.hpp"
#include "packing/scene/scene.hpp"
#include "packing/spheres/ball_index.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// One attempt to turn pins into spheres. Every step throws an Error that names the pins it cannot place.
class PinFit {
public:
    /// Checks the pins as they are given. The first `inScene` come from `rules.pinned`, and are numbered as there.
    PinFit(const Rules& rules, std::vector<ListedPin> pins, std::size_t inScene);

    /// Takes over the seeds of the pins that lie where they did in an earlier attempt.
    void reuseSeeds(const PinFit& earlier);

    /// Moves each pin to its nearest seed. A pin whose seed already lies at its position keeps that one.
    void findSeeds(SeedFinder& finder, const Progress& progress);

    /// Shrinks the moved pins that now leave the block or come too near another, each by no more than it moved.
    std::vector<Sphere> shrinkToFit() const;

    /// For a fitted pin that the container has too little `room` for, in voxels; negative by how far its centre is
    /// outside. Spheres that fit it on their own grid shrink by no more than they moved: a finer grid may see a
    /// crack that theirs did not.
    float trimmedRadius(std::size_t pin, float room, const std::function<bool(std::size_t inFile)>& fitsOwnGrid) const;

    std::span<const ListedPin> pinsOfFile() const { return std::span(pins_).subspan(inScene_); }

private:
    std::string nameOf(std::size_t pin) const;
    double roomInBlock(glm::dvec3 centre) const;
    double tolerance(double radius) const;
    bool seedLiesAt(std::size_t pin) const;
    void checkAlone(std::size_t pin) const;
    void checkOverlaps() const;
    void checkStillLarge(std::size_t pin, double radius) const;

    Rules rules_;
    Grid grid_;
    std::vector<ListedPin> pins_;
    std::size_t inScene_;
    std::vector<Ball> given_; ///< in voxels
    std::vector<std::uint32_t> seeds_;
    double leastInFile_ = 0;
};

} // namespace orbfill
