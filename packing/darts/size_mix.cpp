#include "packing/darts/size_mix.hpp"

#include "packing/spheres/seed.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace orbfill {
namespace {

std::vector<double> normalised(std::vector<double> values) {
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    for (double& value : values)
        value /= sum > 0 ? sum : 1;
    return values;
}

std::vector<double> sharesAskedFor(const Population& population) {
    std::vector<double> shares(population.sizes.size());
    std::ranges::transform(population.sizes, shares.begin(), &Size::share);
    return normalised(std::move(shares));
}

/// What a sphere counts for in its size's share.
double weightOf(double radius, const Population& population) {
    return population.sharesOf == ShareOf::Number ? 1 : std::pow(radius, population.place == Place::Volume ? 3 : 2);
}

/// Darts that must fit whole favour the small, so a band is thrown in narrow parts.
void addStages(std::vector<DartStage>& stages, const Size& size, std::size_t index, double quota) {
    const double least = size.least();
    const double most = size.most();
    const int parts = std::max(static_cast<int>(std::ceil(std::log(most / least) / std::log(1.25))), 1);
    const auto edge = [&](int part) {
        return part == parts ? most : least * std::pow(most / least, static_cast<double>(part) / parts);
    };
    const auto below = [&](int part) {
        return std::llround(part == parts ? quota : part == 0 ? 0 : quota * (edge(part) - least) / (most - least));
    };
    for (int part = 0; part < parts; ++part)
        if (const auto count = static_cast<std::uint32_t>(below(part + 1) - below(part)); count > 0)
            stages.push_back({0, static_cast<float>(edge(part)), static_cast<float>(edge(part + 1)), count, index});
}

double squaredError(std::span<const double> got, std::span<const double> wanted) {
    const double sum = std::accumulate(got.begin(), got.end(), 0.0);
    double error = 0;
    for (std::size_t size = 0; size < got.size(); ++size)
        error += std::pow(got[size] / sum - wanted[size], 2);
    return error;
}

double meanMeasure(const LayerRules& rules, float least, float most) {
    return (rules.measureOf(least) + 4 * rules.measureOf((least + most) / 2) + rules.measureOf(most)) / 6;
}

} // namespace

std::vector<double> sharesByNumber(const LayerRules& rules) {
    std::vector<double> shares = sharesAskedFor(rules);
    for (std::size_t index = 0; index < shares.size() && rules.sharesOf == ShareOf::Volume; ++index)
        shares[index] /= meanMeasure(rules, rules.sizes[index].least(), rules.sizes[index].most());
    return normalised(std::move(shares));
}

SizeMix::SizeMix(const LayerRules& rules, double room, std::span<const Sphere> pins)
    : rules_(rules), shares_(sharesByNumber(rules)) {
    double mean = 0;
    double meanWithGap = 0;
    for (std::size_t index = 0; index < shares_.size(); ++index) {
        const Size& size = rules.sizes[index];
        mean += shares_[index] * meanMeasure(rules_, size.least(), size.most());
        meanWithGap += shares_[index] * meanMeasure(rules_, size.least() + rules.gap / 2, size.most() + rules.gap / 2);
    }

    const bool isPlanar = rules.dimensions() == 2;
    const bool hasGoal = rules.count || rules.fill;
    const bool grows = rules.settle == Settle::Tight || (rules.settle == Settle::Gravity && hasGoal);
    const double mostFill = (grows ? 0.9 : 0.7) + (isPlanar ? 0.15 : 0);
    double total = std::ceil(mostFill * room / meanWithGap);
    if (hasGoal) {
        double pinned = 0;
        for (const Sphere& pin : pins)
            pinned += rules.measureOf(pin.radius * rules.grid.voxel);
        const double byCount = rules.count.value_or(UINT32_MAX) - static_cast<double>(pins.size());
        const double byFill = std::ceil((rules.fill.value_or(2) * room - pinned) / mean);
        goal_ = static_cast<std::uint32_t>(std::max(std::min(byCount, byFill), 0.0));
        total = std::min<double>(total, *goal_);
    }
    total_ = static_cast<std::uint32_t>(std::min(total, double{UINT32_MAX}));
    // Small enough for darts to place them all with ease.
    const double easyFill = isPlanar ? 0.4 : 0.28;
    const double easyScale = std::pow(easyFill * room / std::max(total * meanWithGap, 1e-30), 1.0 / rules.dimensions());
    const float forFew = 1.25F - shareShrunk(rules, room, rules.radius.max);
    scale_ = grows ? std::min(static_cast<float>(easyScale), 0.95F) * std::min(forFew, 1.0F) : 1;
}

/// Of an even band.
DartPlan SizeMix::plan() const {
    DartPlan plan{rules_, {}, {scale_, 0, scale_}, DartKind::Whole};
    plan.rules.count.reset();
    plan.rules.fill.reset();
    plan.rules.radius.variation = 1;
    double before = 0;
    for (std::size_t index = 0; index < shares_.size(); ++index) {
        const double quota = std::round(total_ * (before + shares_[index])) - std::round(total_ * before);
        addStages(plan.stages, rules_.sizes[index], index, quota);
        before += shares_[index];
    }
    std::ranges::stable_sort(plan.stages, std::greater(), &DartStage::leastRadius);

    double wanted = 0;
    for (const DartStage& stage : plan.stages)
        wanted += dartsToFill(rules_, stage.leastRadius * scale_);
    const double budget = rules_.darts.count ? *rules_.darts.count : std::min(wanted, double{DartBudget::all});
    for (double soFar = 0; DartStage & stage : plan.stages) {
        soFar += dartsToFill(rules_, stage.leastRadius * scale_);
        stage.endDart = static_cast<std::uint32_t>(std::min(budget * (soFar / wanted), budget));
    }
    if (plan.stages.empty())
        plan.stages = {{0, rules_.radius.min}};
    return plan;
}

bool SizeMix::isMetBy(std::span<const std::uint32_t> landed) {
    const std::vector<DartStage> stages = plan().stages;
    const DartStage& last = stages[landed.size() - 1];
    if (landed.back() == last.quota)
        return true;
    if (landed.size() == 1 && landed.back() == 0 && last.endDart > 0)
        throw fitsNowhere(last);
    // As much room as these took will be had again. That is too hopeful where small ones failed among the large, so
    // each shortfall weighs more than the last; but the share that landed is sure to fit.
    double taken = 0;
    double asked = 0;
    for (std::size_t stage = 0; stage < landed.size(); ++stage) {
        taken += landed[stage] * meanMeasure(rules_, stages[stage].leastRadius, stages[stage].mostRadius);
        asked += stages[stage].quota * meanMeasure(rules_, stages[stage].leastRadius, stages[stage].mostRadius);
    }
    ++shortfalls_;
    const double share =
        std::max(std::pow(taken / asked, shortfalls_), static_cast<double>(landed.back()) / last.quota);
    reduceTo(static_cast<std::uint32_t>(total_ * share * std::max(1 - 0.01 * shortfalls_, 0.5)));
    return false;
}

Error SizeMix::fitsNowhere(const DartStage& stage) const {
    const Size& size = rules_.sizes[stage.size];
    return Error("{}: a radius of {:.4g} fits nowhere; lower it, or give it no share{}",
                 KeyPath("sizes")[stage.size] / (size.radius ? "radius" : "max"), stage.leastRadius,
                 rules_.index > 0 ? ", or leave more room in the layers before" : "");
}

void SizeMix::takeTrial(double share) {
    ++trials_;
    reduceTo(static_cast<std::uint32_t>(std::lround(total_ * std::min(share, 1.0))));
}

bool SizeMix::wouldShowHoles() const {
    return rules_.dimensions() == 2 && rules_.radius.max > 2 * rules_.radius.min && total_ > 100 && total_ < 5000 &&
           trials_ < 4;
}

void SizeMix::reduceTo(std::uint32_t total) {
    if (const DartStage largest = plan().stages.front(); total == 0 && largest.endDart > 0)
        throw fitsNowhere(largest);
    total_ = total;
}

void SizeMix::restoreShares(Packing& packing, std::size_t firstDart) const {
    const std::vector<DartStage> stages = plan().stages;
    const std::vector<double> wanted = sharesAskedFor(rules_);
    std::vector<double> got(wanted.size());
    std::vector<std::vector<Sphere*>> bySize(wanted.size());
    for (Sphere& sphere : std::span(packing.spheres).subspan(firstDart)) {
        const std::size_t size =
            std::ranges::upper_bound(stages, dartOfSeed(sphere.seed, rules_.seed), {}, &DartStage::endDart)->size;
        const double voxel = packing.grid.voxel;
        sphere.radius =
            std::clamp(sphere.radius, rules_.sizes[size].least() / voxel, rules_.sizes[size].most() / voxel);
        got[size] += weightOf(sphere.radius, rules_);
        bySize[size].push_back(&sphere);
    }
    constexpr double tolerance = 0.005;
    for (double error = squaredError(got, wanted); error > tolerance * tolerance;) {
        std::vector<double> excess = normalised(got);
        std::ranges::transform(excess, wanted, excess.begin(), std::minus());
        const auto size = std::ranges::max_element(excess) - excess.begin();
        got[size] -= weightOf(bySize[size].back()->radius, rules_);
        if (const double before = std::exchange(error, squaredError(got, wanted)); !(error < before))
            break; // too few to come nearer
        bySize[size].back()->seed = 0;
        bySize[size].pop_back();
    }
    std::erase_if(packing.spheres, [](const Sphere& sphere) { return sphere.seed == 0; });
}

std::vector<glm::dvec2> wantedAndGot(const Rules& rules, std::uint32_t layer, const Packing& packing) {
    const Population& population = rules.population(layer);
    const std::vector<double> wanted = sharesAskedFor(population);
    std::vector<double> got(wanted.size());
    std::vector<double> densities(wanted.size()); // where sizes overlap, a sphere counts for each as that is likely
    for (const Sphere& sphere : packing.spheres) {
        const double radius = sphere.radius * packing.grid.voxel;
        for (std::size_t index = 0; index < wanted.size() && sphere.layer == layer; ++index) {
            const double least = population.sizes[index].least() * (1 - 1e-6);
            const double most = population.sizes[index].most() * (1 + 1e-6);
            densities[index] = radius >= least && radius <= most ? wanted[index] / (most - least) : 0;
        }
        const double sum = sphere.layer == layer ? std::accumulate(densities.begin(), densities.end(), 0.0) : 0;
        for (std::size_t index = 0; index < wanted.size() && sum > 0; ++index)
            got[index] += weightOf(radius, population) * densities[index] / sum;
    }
    got = normalised(std::move(got));
    std::vector<glm::dvec2> pairs(wanted.size());
    std::ranges::transform(wanted, got, pairs.begin(), [](double asked, double has) { return glm::dvec2(asked, has); });
    return pairs;
}

} // namespace orbfill
