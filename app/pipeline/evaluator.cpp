#include "app/pipeline/evaluator.hpp"

#include <utility>

namespace orbfill {

void Evaluator::start(const Rules& rules, const CachedPacking& cache) {
    rules_ = rules;
    packing_ = containerIsCurrent_ = false;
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
    packer_->start(rules, pins_.place(rules, assets_, assets_.progress()), assets_);
    status_ = packer_->status();
    packing_ = containerIsCurrent_ = true;
}

bool Evaluator::step(Seconds budget) {
    if (std::exchange(packing_, false) && packer_) {
        packing_ = packer_->step(budget);
        status_ = packer_->status();
    }
    return packing_;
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

void Evaluator::clear() {
    packing_ = false;
    status_ = {};
    spheres_ = SphereSet();
}

} // namespace orbfill
