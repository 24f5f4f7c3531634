#include "app/pipeline/evaluator.hpp"

#include <cmath>
#include <utility>

namespace orbfill {
namespace {

// Of the progress of a packing that settles.
constexpr double dartsShare = 0.1;
constexpr double shareBeforeHoles = 0.3;

} // namespace

void Evaluator::start(const Rules& rules, const CachedPacking& cache) {
    rules_ = rules;
    step_ = Step::None;
    containerIsCurrent_ = false;
    replay_ = {};
    status_ = {};
    if (cache.holdsFor(rules)) {
        spheres_.assign(cache.packing);
        status_ = {.spheres = spheres_.count(), .progress = 1, .stop = Stop::FromCache};
        return;
    }
    Packer::checkFits(rules, gpu::device());
    container_.update(rules, assets_);
    if (!packer_)
        packer_.emplace(spheres_, container_);
    packer_->limitBatch(batchLimit_);
    plan_ = planDarts(rules, container_.volume());
    holes_ = planHoles(rules);
    placedPins_ = pins_.place(rules, assets_, assets_.progress());
    packer_->start(plan_, placedPins_, assets_);
    status_ = packer_->status();
    step_ = Step::Darts;
    containerIsCurrent_ = true;
}

bool Evaluator::step(Seconds budget) {
    const auto start = Clock::now();
    const double before = status_.seconds;
    for (Seconds left = budget; step_ != Step::None;) {
        const Step step = std::exchange(step_, Step::None); // should it throw
        step_ = step == Step::Darts ? throwDarts(left) : step == Step::Settle ? settle(left) : fillHoles(left);
        status_.seconds = before + secondsSince(start);
        if (left = budget - (Clock::now() - start); left <= Seconds(0))
            break;
    }
    return step_ != Step::None;
}

Evaluator::Step Evaluator::throwDarts(Seconds budget) {
    const bool more = packer_.value().step(budget);
    status_ = packer_->status();
    const bool landed = spheres_.count() > spheres_.given().size();
    if (rules_.settle == Settle::None || (!more && !landed && !holes_))
        return more ? Step::Darts : Step::None;
    status_.stop = Stop::NotYet;
    status_.progress *= dartsShare;
    if (more)
        return Step::Darts;
    if (!landed)
        return beginHoles();
    if (!settler_)
        settler_.emplace(spheres_);
    settler_->start(plan_, packer_->radii(), dartsMetGoal(), assets_);
    return Step::Settle;
}

Evaluator::Step Evaluator::settle(Seconds budget) {
    Settler& settler = settler_.value();
    if (settler.step(budget) && (settler.isDone() || watched_ == Watched::Yes)) {
        status_.fill = container_.fillOf(
            settler.publish(rules_.count.value_or(UINT32_MAX), rules_.fill.value_or(2) * container_.volume()));
        status_.spheres = spheres_.count();
        if (watched_ == Watched::Yes)
            replay_.offer(spheres_, settler.isDone());
    }
    status_.progress = std::lerp(dartsShare, holes_ ? shareBeforeHoles : 1, settler.progress());
    if (!settler.isDone())
        return Step::Settle;
    if (holes_)
        return beginHoles();
    constexpr double trimmed = 0.9999;
    status_.stop = rules_.count && status_.spheres >= *rules_.count        ? Stop::CountReached
                   : rules_.fill && status_.fill >= trimmed * *rules_.fill ? Stop::FillReached
                                                                           : Stop::Settled;
    const bool couldThrowMore = status_.stop == Stop::Settled && rules_.settle == Settle::Tight && dartsMetGoal();
    return couldThrowMore ? throwAll() : Step::None;
}

bool Evaluator::dartsMetGoal() const {
    const Stop stop = packer_.value().status().stop;
    return stop == Stop::CountReached || (stop == Stop::FillReached && plan_.rules.fill != 1);
}

/// Some of the darts that met the goal had to go again. With all of them, it may yet be met.
Evaluator::Step Evaluator::throwAll() {
    plan_.rules.count.reset();
    plan_.rules.fill = 1;
    replay_ = {};
    packer_.value().start(plan_, placedPins_, assets_);
    status_ = packer_->status();
    return Step::Darts;
}

Evaluator::Step Evaluator::beginHoles() {
    if (!holePacker_)
        holePacker_.emplace(spheres_, container_);
    holePacker_->start(holes_.value(), std::make_shared<const Packing>(spheres_.download()), assets_);
    return Step::Holes;
}

Evaluator::Step Evaluator::fillHoles(Seconds budget) {
    const bool more = holePacker_.value().step(budget);
    status_ = holePacker_->status();
    status_.progress = std::lerp(shareBeforeHoles, 1, status_.progress);
    if (status_.stop == Stop::DartsThrown)
        status_.stop = Stop::Settled;
    return more ? Step::Holes : Step::None;
}

void Evaluator::run(const Progress& progress) {
    constexpr Seconds betweenReports(0.25);
    while (step(betweenReports))
        progress(status_.progress);
}

void Evaluator::measure() {
    if (status_.stop != Stop::FromCache || containerIsCurrent_)
        return;
    container_.update(rules_, assets_);
    containerIsCurrent_ = true;
    status_.fill = container_.fillOf(spheres_.download().volume());
}

void Evaluator::trim() {
    step_ = Step::None;
    packer_.reset();
    settler_.reset();
    holePacker_.reset();
}

void Evaluator::clear() {
    step_ = Step::None;
    replay_ = {};
    status_ = {};
    spheres_ = SphereSet();
}

} // namespace orbfill
