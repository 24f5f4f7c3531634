#include "app/pipeline/evaluator.hpp"

#include <algorithm>
#include <utility>

namespace orbfill {
namespace {

std::vector<FileVersion> versionsOf(const Rules& rules) {
    std::vector<FileVersion> versions;
    for (const std::filesystem::path& file : filesOf({.rules = rules}))
        versions.emplace_back(file);
    return versions;
}

/// By way of the floats that exports have, so that those stay the very same.
SharedPacking inGrid(const SharedPacking& packing, const Grid& grid) {
    if (packing->grid == grid)
        return packing;
    auto moved = std::make_shared<Packing>(*packing);
    moved->grid = grid;
    for (Sphere& sphere : moved->spheres) {
        const auto [centre, radius] = toWorld(sphere, packing->grid);
        sphere.centre = grid.toVoxels(centre);
        sphere.radius = double{radius} / grid.voxel;
    }
    return moved;
}

template <class Work>
auto inWordsOf(const LayerRules& layer, const Work& work) try {
    return work();
} catch (const gpu::ContextLost&) {
    throw;
} catch (const Error& error) {
    throw Error(layer.worded(error.message()));
}

} // namespace

void Evaluator::start(const Rules& rules, const CachedPacking& cache) {
    hasWork_ = isMeasured_ = false;
    shownContainer_ = nullptr;
    replay_ = {};
    status_ = {};
    layers_ = layersOf(rules);
    if (cache.holdsFor(rules)) {
        spheres_.assign(cache.packing);
        status_ = {.spheres = spheres_.count(), .progress = 1, .stop = Stop::FromCache};
        return;
    }
    Packer::checkFits(rules, gpu::device());
    packers_.erase(packers_.lower_bound(layers_.size()), packers_.end());
    // The last is packed in any case, as that is what there is to watch.
    std::size_t kept = 0;
    while (kept < std::min(finished_.size(), layers_.size() - 1) &&
           finished_[kept].rules.index == layers_[kept].index &&
           effectOfChange(finished_[kept].rules, layers_[kept]) < Effect::Repack &&
           finished_[kept].rules.grid == layers_[kept].grid && finished_[kept].files == versionsOf(layers_[kept]))
        ++kept;
    finished_.resize(kept);
    beginLayer();
    if (kept == 0 && layers_.front().place == Place::Volume)
        shownContainer_ = &packerOf(0).container();
    sumUp();
    hasWork_ = true;
}

LayerPacker& Evaluator::packerOf(std::size_t layer) {
    return packers_.try_emplace(layer, spheres_, assets_, watched_ == Watched::Yes ? &replay_ : nullptr).first->second;
}

void Evaluator::beginLayer() {
    const LayerRules& layer = layers_[finished_.size()];
    LayerPacker& packer = packerOf(finished_.size());
    if (gpu::Context::current().memoryInUse() > gpu::device().memoryLimit / 8)
        for (auto& [index, other] : packers_)
            if (&other != &packer)
                other.trim();
    inWordsOf(layer, [&] {
        inHandFiles_ = versionsOf(layer);
        packer.prepare(layer);
        packer.start(finished_.empty() ? pins_.place(layer, assets_, assets_.progress())
                                       : inGrid(finished_.back().spheres, layer.grid),
                     batchLimit_);
    });
}

bool Evaluator::step(Seconds budget) {
    const auto start = Clock::now();
    const double before = status_.seconds;
    for (Seconds left = budget; std::exchange(hasWork_, false);) { // should it throw
        const std::size_t inHand = finished_.size();
        LayerPacker& packer = packerOf(inHand);
        const bool more = inWordsOf(layers_[inHand], [&] { return packer.step(left); });
        const bool isLast = inHand + 1 == layers_.size();
        if (!more && !isLast) {
            finished_.push_back(
                {layers_[inHand], inHandFiles_, std::make_shared<const Packing>(spheres_.download()), packer.status()});
            beginLayer();
        }
        hasWork_ = more || !isLast;
        sumUp();
        status_.seconds = before + secondsSince(start);
        if (left = budget - (Clock::now() - start); left <= Seconds(0))
            break;
    }
    return hasWork_;
}

void Evaluator::sumUp() {
    status_ = packerOf(finished_.size()).status();
    if (layers_.size() == 1)
        return;
    std::vector<PackStatus> layers(finished_.size());
    std::ranges::transform(finished_, layers.begin(), &Finished::status);
    layers.push_back(status_);
    status_ = {.spheres = spheres_.count(),
               .progress =
                   (static_cast<double>(finished_.size()) + status_.progress) / static_cast<double>(layers_.size()),
               .stop = layers.size() < layers_.size() ? Stop::NotYet : status_.stop};
    const auto add = [](std::uint32_t& sum, std::uint32_t more) { sum += std::min(more, DartBudget::all - sum); };
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        add(status_.darts, layers[layer].darts);
        add(status_.dartBudget, layers[layer].dartBudget);
        status_.fill += countsInFill(layers_[layer]) ? layers[layer].fill : 0;
        if (status_.stop != Stop::NotYet && layers[layer].stop == Stop::NothingFits)
            status_.stop = Stop::NothingFits;
    }
    status_.layers = std::move(layers);
}

const LayerRules& Evaluator::measuredLayer() const {
    return *std::ranges::min_element(
        layers_, {}, [](const LayerRules& layer) { return std::pair(layer.hidden, layer.place != Place::Volume); });
}

bool Evaluator::countsInFill(const LayerRules& layer) const {
    return layer.place == measuredLayer().place && layer.container == measuredLayer().container;
}

void Evaluator::run(const Progress& progress) {
    constexpr Seconds betweenReports(0.25);
    while (step(betweenReports))
        progress(status_.progress);
}

void Evaluator::measure() {
    if (status_.stop != Stop::FromCache || std::exchange(isMeasured_, true))
        return;
    LayerPacker& packer = packerOf(0);
    packer.prepare(measuredLayer());
    std::array<bool, glsl::maxLayers> counts{};
    for (const LayerRules& layer : layers_)
        counts[layer.index] = countsInFill(layer);
    const Packing& packing = spheres_.download();
    const LayerRules& measured = measuredLayer();
    for (std::size_t index = 0; index < packing.spheres.size(); ++index)
        if (const Sphere& sphere = packing.spheres[index]; counts[sphere.layer])
            status_.fill += packer.container().fillOf(
                measured.measureOf(sphere.radius * packing.grid.voxel, packing.pieceAt(index)));
}

void Evaluator::mapContainer() {
    if (shownContainer_ != nullptr || layers_.empty())
        return;
    LayerRules solid = layers_.front();
    solid.place = Place::Volume;
    mapped_.update(solid, assets_);
    shownContainer_ = &mapped_;
}

void Evaluator::trim() {
    hasWork_ = false;
    finished_.clear();
    for (auto& [index, packer] : packers_)
        packer.trim();
}

void Evaluator::clear() {
    hasWork_ = false;
    finished_.clear();
    replay_ = {};
    status_ = {};
    spheres_ = SphereSet();
}

} // namespace orbfill
