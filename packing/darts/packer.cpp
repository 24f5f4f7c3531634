#include "packing/darts/packer.hpp"

#include "packing/spheres/seed.hpp"
#include "shaders/darts/records.hpp"

#include <algorithm>

namespace orbfill {
namespace {

CellLayout finestLayout(const DartPlan& plan, const gpu::Device& device) {
    return DartRules(plan, plan.stages.back()).cells(device);
}

/// The radius of the smallest pins, leaving aside a few that cannot make any list long.
float radiusOfPinCrowd(std::span<const Sphere> pins) {
    constexpr std::size_t crowd = 64;
    if (pins.size() <= crowd)
        return std::numeric_limits<float>::infinity();
    std::vector<float> radii(pins.size());
    std::transform(pins.begin(), pins.end(), radii.begin(), [](const Sphere& pin) { return pin.radius; });
    std::nth_element(radii.begin(), radii.begin() + crowd, radii.end());
    return radii[crowd];
}

} // namespace

void Packer::start(const DartPlan& plan, SharedPacking pins, Assets& assets) {
    trees_.reset();
    const bool climbs = plan.kind == DartKind::Climbing;
    RuleTrees trees(plan.rules, assets, climbs);
    const CellLayout finest = finestLayout(plan, gpu::device());
    board_.reserve(finest);
    thrower_.prepare(trees, finest, *pins, plan);
    refiner_.prepare(trees, finest.wraps);
    spheres_.assign(std::move(pins));
    if (climbs || plan.rules.place != Place::Volume)
        spheres_.leaveSeeds();
    if (climbs)
        pace_.limit(1 << glsl::climberPlaceBits);

    plan_ = plan;
    stages_.assign(plan.stages.begin(), plan.stages.end());
    landed_ = {0};
    radii_ = {std::numeric_limits<float>::infinity(), 0};
    pinnedRadius_ = radiusOfPinCrowd(spheres_.given());
    boardIsLaid_ = false;
    plannedBatch_.reset();
    status_ = {.layer = plan.rules.index, .dartBudget = plan.darts()};
    for (const Sphere& pin : spheres_.given())
        if (pin.layer == plan.rules.index)
            tally(pin.radius);
    checkTargets();
    if (status_.stop == Stop::NotYet)
        trees_ = std::move(trees);
}

bool Packer::step(Seconds budget) {
    const auto start = Clock::now();
    try {
        while (trees_) {
            const bool worked = advance(budget);
            if (status_.stop != Stop::NotYet)
                trees_.reset();
            if (worked && secondsSince(start) >= budget.count())
                break;
        }
    } catch (...) {
        trees_.reset(); // the board may be half changed
        throw;
    }
    status_.seconds += secondsSince(start);
    status_.progress = trees_ ? std::sqrt(static_cast<double>(status_.darts) / status_.dartBudget) : 1;
    return trees_.has_value();
}

/// Returns whether that was work after which a step may end, rather than preparation.
bool Packer::advance(Seconds budget) {
    if (stages_.empty()) {
        status_.stop = status_.spheres == 0 && status_.dartBudget > 0 ? Stop::NothingFits : Stop::DartsThrown;
    } else if (status_.darts == stages_.front().endDart) {
        if (landed_.back() < stages_.front().quota)
            stages_.resize(1);
        stages_.pop_front();
        if (!stages_.empty())
            landed_.push_back(0);
        boardIsLaid_ = false;
    } else if (!boardIsLaid_) {
        layBoard();
        pace_.restart(board_, status_.darts, stages_.front().quota);
        boardIsLaid_ = true;
    } else if (!plannedBatch_) {
        planBatch(budget);
    } else if (refiner_.busy()) {
        refine();
        return true;
    } else {
        throwBatch(*std::exchange(plannedBatch_, std::nullopt));
        return true;
    }
    return false;
}

void Packer::layBoard() {
    const DartRules dartRules(plan_, stages_.front());
    board_.lay(dartRules, dartRules.cells(gpu::device(), pinnedRadius_));
    refiner_.restart();
}

void Packer::planBatch(Seconds budget) {
    const std::uint32_t end = stages_.front().endDart;
    constexpr double endless = 1e9;
    plannedBatch_ = pace_.next(status_.darts, end, plan_.kind == DartKind::Climbing ? endless : budget.count());
    refiner_.plan(board_, status_.darts - pace_.thrownAtRestart(), plannedBatch_->count, end - status_.darts);
}

void Packer::refine() {
    refiner_.work(board_, *trees_, container_);
    if (!refiner_.busy() && refiner_.shutEverything()) {
        status_.darts = stages_.front().endDart;
        plannedBatch_.reset();
    }
}

/// A batch that outgrows a buffer is dropped whole, and its darts are thrown again.
void Packer::throwBatch(DartRange darts) {
    const auto start = Clock::now();
    const std::uint32_t candidates = thrower_.findCandidates(darts, board_);
    if (candidates <= thrower_.capacity()) {
        board_.makeRoom(candidates);
        const auto radii = thrower_.resolve(darts, candidates, *trees_, board_);
        if (!radii) {
            plannedBatch_ = darts;
            return board_.relist();
        }
        status_.darts += darts.count;
        accept(*radii);
    }
    pace_.learn(darts, static_cast<double>(candidates) / thrower_.capacity(), secondsSince(start));
}

void Packer::accept(std::span<const float> radii) {
    if (const std::uint32_t quota = stages_.front().quota; quota > 0 && landed_.back() + radii.size() >= quota) {
        radii = radii.first(quota - landed_.back());
        status_.darts = stages_.front().endDart;
    }
    std::uint32_t taken = 0;
    while (taken < radii.size() && status_.stop == Stop::NotYet) {
        const float radius = plan_.shrink.full(radii[taken++]);
        radii_ = {std::min(radii_.x, radius), std::max(radii_.y, radius)};
        tally(radius);
        checkTargets();
    }
    spheres_.grow(taken);
    landed_.back() += taken;
    if (status_.stop != Stop::NotYet)
        status_.darts = dartOfSeed(spheres_.at(spheres_.count() - 1).seed, plan_.rules.seed) + 1;
}

void Packer::tally(double radius) {
    ++status_.spheres;
    status_.fill += container_.fillOf(plan_.rules.measureOf(radius * spheres_.grid().voxel));
}

void Packer::checkTargets() {
    if (plan_.rules.count && status_.spheres >= *plan_.rules.count)
        status_.stop = Stop::CountReached;
    else if (plan_.rules.fill && status_.fill >= *plan_.rules.fill)
        status_.stop = Stop::FillReached;
}

void Packer::checkFits(const Rules& rules, const gpu::Device& device) {
    const std::vector<LayerRules> layers = layersOf(rules);
    const Grid grid = layers.back().grid;
    const LayerRules& densest =
        *std::ranges::min_element(layers, {}, [](const LayerRules& layer) { return layer.radius.min; });
    const CellLayout finest = finestLayout({densest, {{0, densest.radius.min}}}, device);
    const CellLayout shown = CellLayout::covering(0, grid.extent, 4, 0, device);
    // A jam of the smallest spheres has about 1.7 to a cell, each with its centre, its seed and a few links.
    constexpr std::uint64_t sphereBytesPerCell = 128;
    const std::uint64_t bytes = Board::bytesFor(finest) + Thrower::bytesFor(finest) +
                                (densest.place == Place::Surface ? 0 : finest.cells() * sphereBytesPerCell) +
                                shown.bytes();
    if (bytes > device.memoryLimit)
        throw Error(densest.worded(Message(
            "{0}: a grid of {1} x {2} x {3} voxels needs about {4} MiB, past the {5} MiB limit on the memory of {6}; "
            "shrink {0} or raise {7} or {8}",
            KeyPath("size"), grid.extent.x, grid.extent.y, grid.extent.z, bytes >> 20, device.memoryLimit >> 20,
            device.name, KeyPath("radius.min"), KeyPath("voxel"))));
}

} // namespace orbfill
