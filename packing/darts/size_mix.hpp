#pragma once

#include "packing/darts/schedule.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// Plans the darts of a layer with `sizes`: a quota for each, thrown largest first. How many fit in all is found by
/// trying totals, from above.
class SizeMix {
public:
    /// `room` is the container's volume or area, of which `pins` take some.
    SizeMix(const LayerRules& rules, double room, std::span<const Sphere> pins);

    DartPlan plan() const;

    /// By number, and summing to 1.
    const std::vector<double>& shares() const { return shares_; }

    /// Whether the total is still that of the rules' count or fill.
    bool aimsAtGoal() const { return total_ == goal_; }

    /// After a plan's darts, given how many landed in each stage that was begun: whether all quotas were met. If not,
    /// the next plan has fewer. Throws an Error that names a size that fits nowhere.
    bool isMetBy(std::span<const std::uint32_t> landed);

    /// After a trial jam, which this share of the spheres would just have filled. Throws an Error that names the
    /// largest size if that leaves none.
    void takeTrial(double share);
    int trials() const { return trials_; }

    /// Whether another jam with fewer is better than taking any out, as among a few circles of unlike sizes.
    bool wouldShowHoles() const;

    /// Gives the layer's darts their exact radii, and takes out the last of a size that settling has left too many of.
    void restoreShares(Packing& packing, std::size_t firstDart) const;

private:
    void reduceTo(std::uint32_t total);
    Error fitsNowhere(const DartStage& stage) const;

    LayerRules rules_;
    std::vector<double> shares_;
    std::uint32_t total_ = 0;
    std::optional<std::uint32_t> goal_;
    float scale_ = 1; ///< at which the darts are thrown
    int shortfalls_ = 0;
    int trials_ = 0;
};

/// The shares of a layer's sizes by number, summing to 1.
std::vector<double> sharesByNumber(const LayerRules& rules);

/// For each of a layer's sizes: the share asked for, and the share that a packing has.
std::vector<glm::dvec2> wantedAndGot(const Rules& rules, std::uint32_t layer, const Packing& packing);

} // namespace orbfill
