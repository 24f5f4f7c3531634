#include "app/pipeline/layer_packer.hpp"

#include <cmath>
#include <utility>

namespace orbfill {
namespace {

// Of the progress of a layer that settles.
constexpr double dartsShare = 0.1;
constexpr double shareBeforeHoles = 0.3;

} // namespace

void LayerPacker::prepare(const LayerRules& rules) {
    step_ = Step::None;
    rules_ = rules;
    container_.update(rules, assets_);
}

void LayerPacker::start(SharedPacking given, std::uint32_t batchLimit) {
    given_ = std::move(given);
    if (!rules_.hidden && (!rules_.pieces.empty() || given_->hasPieces())) {
        if (!piecePacker_)
            piecePacker_.emplace(container_, assets_);
        piecePacker_->start(rules_, *given_);
        spheres_.assign(given_);
        status_ = piecePacker_->status();
        pieceRounds_ = 0;
        step_ = Step::Pieces;
        return;
    }
    if (!packer_)
        packer_.emplace(spheres_, container_);
    packer_->limitBatch(batchLimit);
    mix_.reset();
    looseEndings_ = 0;
    if (!rules_.sizes.empty() && !rules_.hidden)
        mix_.emplace(rules_, container_.measure(), rules_.index == 0 ? given_->spheres : std::span<const Sphere>());
    plan_ = planDarts(rules_, container_.measure());
    holes_ = planHoles(rules_, container_.hasBuriedParts());
    step_ = beginDarts();
}

bool LayerPacker::step(Seconds budget) {
    const Step step = std::exchange(step_, Step::None); // should it throw
    if (step != Step::None)
        step_ = step == Step::Darts    ? throwDarts(budget)
                : step == Step::Settle ? settle(budget)
                : step == Step::Holes  ? fillHoles(budget)
                                       : packPieces(budget);
    return step_ != Step::None;
}

LayerPacker::Step LayerPacker::beginDarts() {
    if (mix_)
        plan_ = mix_->plan();
    plan_.mayBeBuried = container_.hasBuriedParts();
    packer_.value().start(plan_, given_, assets_);
    status_ = packer_->status();
    return Step::Darts;
}

LayerPacker::Step LayerPacker::throwDarts(Seconds budget) {
    const bool more = packer_.value().step(budget);
    status_ = packer_->status();
    if (!more && mix_ && !mix_->isMetBy(packer_->landedByStage()))
        return beginDarts();
    const bool landed = spheres_.count() > spheres_.given().size();
    if (rules_.settle == Settle::None || (!more && !landed && !holes_))
        return more ? Step::Darts : mix_ ? finishMix() : Step::None;
    status_.stop = Stop::NotYet;
    status_.progress *= dartsShare;
    if (more)
        return Step::Darts;
    if (!landed)
        return beginHoles();
    if (!settler_)
        settler_.emplace(spheres_);
    if (replay_ != nullptr)
        *replay_ = {};
    settler_->start(plan_, packer_->radii(),
                    {.keepsAll = dartsMetGoal(),
                     .mayGiveUp = mix_ ? mix_->trials() == 0 : !dartsMetGoal() && couldShrinkMore(plan_),
                     .looseEndings = looseEndings_,
                     .mayCull = !mix_ || !mix_->wouldShowHoles()},
                    assets_);
    return Step::Settle;
}

LayerPacker::Step LayerPacker::settle(Seconds budget) {
    Settler& settler = settler_.value();
    const bool roundEnded = settler.step(budget);
    if (const std::optional<double> share = settler.shareThatFits(); share) {
        looseEndings_ += settler.endedLoose() ? 1 : 0;
        mix_ ? mix_->takeTrial(*share) : shrinkMore(plan_, *share);
        return beginDarts();
    }
    if (roundEnded && (settler.isDone() || replay_ != nullptr)) {
        const Settler::Tally tally =
            settler.publish(rules_, (mix_ ? 2 : rules_.fill.value_or(2)) * container_.measure());
        status_.spheres = tally.spheres;
        status_.fill = container_.fillOf(tally.measure);
        if (replay_ != nullptr)
            replay_->offer(spheres_, settler.isDone());
    }
    status_.progress = std::lerp(dartsShare, holes_ ? shareBeforeHoles : 1, settler.progress());
    if (!settler.isDone())
        return Step::Settle;
    if (holes_ || mix_)
        return holes_ ? beginHoles() : finishMix();
    status_.stop = goalReachedOr(Stop::Settled);
    if (status_.stop != Stop::Settled || rules_.settle != Settle::Tight || !dartsMetGoal())
        return Step::None;
    // Some of the darts that met the goal had to go again. With all of them, it may yet be met.
    plan_.rules.count.reset();
    plan_.rules.fill = 1;
    return beginDarts();
}

Stop LayerPacker::goalReachedOr(Stop otherwise) const {
    if (status_.spheres == 0 && status_.darts > 0)
        return Stop::NothingFits;
    constexpr double trimmed = 0.999;
    if (rules_.count && status_.spheres >= *rules_.count)
        return Stop::CountReached;
    return rules_.fill && status_.fill >= trimmed * *rules_.fill ? Stop::FillReached : otherwise;
}

bool LayerPacker::dartsMetGoal() const {
    const Stop stop = packer_.value().status().stop;
    return mix_ ? mix_->aimsAtGoal()
                : stop == Stop::CountReached || (stop == Stop::FillReached && plan_.rules.fill != 1);
}

LayerPacker::Step LayerPacker::finishMix() {
    const std::size_t thrown = spheres_.count();
    auto packing = std::make_shared<Packing>(spheres_.download());
    const auto measureOfDarts = [&] {
        double measure = 0;
        for (const Sphere& sphere : std::span(packing->spheres).subspan(given_->spheres.size()))
            measure += rules_.measureOf(sphere.radius * rules_.grid.voxel);
        return measure;
    };
    const double jammed = measureOfDarts();
    mix_.value().restoreShares(*packing, given_->spheres.size());
    status_.spheres -= static_cast<std::uint32_t>(thrown - packing->spheres.size());
    status_.fill -= container_.fillOf(jammed - measureOfDarts());
    // With few spheres, the quotas that come nearest to the shares may come just short of a fill.
    const bool keptAll =
        mix_->aimsAtGoal() && packing->spheres.size() == thrown && rules_.fill && status_.fill > 0.97 * *rules_.fill;
    status_.stop = goalReachedOr(keptAll                         ? Stop::FillReached
                                 : rules_.settle == Settle::None ? Stop::DartsThrown
                                                                 : Stop::Settled);
    spheres_.assign(std::move(packing));
    return Step::None;
}

LayerPacker::Step LayerPacker::beginHoles() {
    if (!holePacker_)
        holePacker_.emplace(spheres_, container_);
    holePacker_->start(holes_.value(), std::make_shared<const Packing>(spheres_.download()), assets_);
    return Step::Holes;
}

LayerPacker::Step LayerPacker::fillHoles(Seconds budget) {
    const bool more = holePacker_.value().step(budget);
    status_ = holePacker_->status();
    status_.progress = std::lerp(shareBeforeHoles, 1, status_.progress);
    if (status_.stop == Stop::DartsThrown)
        status_.stop = Stop::Settled;
    return more ? Step::Holes : Step::None;
}

LayerPacker::Step LayerPacker::packPieces(Seconds budget) {
    constexpr int roundsPerMoment = 4;
    PiecePacker& packer = piecePacker_.value();
    const auto start = Clock::now();
    bool more = true;
    bool isMoment = false;
    do {
        const bool wasSettling = packer.isSettling();
        more = packer.advance();
        if (replay_ != nullptr && packer.isSettling() && !wasSettling)
            *replay_ = {};
        isMoment = replay_ != nullptr && wasSettling && (!packer.isSettling() || pieceRounds_++ % roundsPerMoment == 0);
    } while (more && !isMoment && secondsSince(start) < budget.count());
    status_ = packer.status();
    if (replay_ != nullptr || !more)
        spheres_.assign(std::make_shared<const Packing>(packer.packing()));
    if (isMoment)
        replay_->offer(spheres_, !packer.isSettling());
    return more ? Step::Pieces : Step::None;
}

void LayerPacker::trim() {
    step_ = Step::None;
    packer_.reset();
    settler_.reset();
    holePacker_.reset();
    piecePacker_.reset();
}

} // namespace orbfill
