#include "packing/packer/packer.hpp"

#include "packing/packer/pace.hpp"
#include "packing/packer/refiner.hpp"
#include "packing/packer/schedule.hpp"
#include "packing/packer/thrower.hpp"
#include "packing/pins/pins.hpp"
#include "packing/spheres/seed.hpp"

#include <algorithm>
#include <numbers>

namespace orbfill {
namespace {

CellLayout finestLayout(const Rules& rules) {
    return DartRules(rules, rules.radius.min).cells();
}

/// The radius of the smallest pins, leaving aside a few that cannot make any list long.
float radiusOfPinCrowd(std::vector<Sphere> pins) {
    constexpr std::size_t crowd = 64;
    if (pins.size() <= crowd)
        return std::numeric_limits<float>::infinity();
    std::nth_element(pins.begin(), pins.begin() + crowd, pins.end(),
                     [](Sphere a, Sphere b) { return a.radius < b.radius; });
    return pins[crowd].radius;
}

} // namespace

class Packer::Job {
public:
    explicit Job(Assets& assets) : assets_(assets) {}

    void start(const Rules& rules, const Progress& progress);
    bool step(Seconds budget);

    PackStatus status;
    SphereSet spheres;
    ContainerMap container;
    Pace pace;

private:
    bool advance(Seconds budget);
    void layBoard();
    void planBatch(Seconds budget);
    void refine();
    void throwBatch(DartRange darts);
    void accept(std::span<const Sphere> landed);
    void checkTargets();
    void tally(const Sphere& sphere);

    Assets& assets_;
    PinPlacer pins_;
    Board board_;
    Thrower thrower_;
    Refiner refiner_;

    Rules rules_;
    std::optional<RuleTrees> trees_; ///< none while there is no work
    std::deque<Stage> stages_;
    float pinnedRadius_ = 0;
    double fillPerRadiusCubed_ = 0;

    bool boardIsLaid_ = false;
    std::optional<DartRange> plannedBatch_;
};

void Packer::Job::start(const Rules& rules, const Progress& progress) {
    trees_.reset();
    checkFits(rules);
    RuleTrees trees(rules, assets_);
    container.update(rules, assets_);
    const Packing pinned{gridOf(rules), pins_.place(rules, assets_, progress)};
    const CellLayout finest = finestLayout(rules);
    board_.reserve(finest);
    thrower_.prepare(trees, finest);
    refiner_.prepare(trees);
    spheres.assign(pinned);

    rules_ = rules;
    const std::vector<Stage> stages = stagesOf(rules);
    stages_.assign(stages.begin(), stages.end());
    pinnedRadius_ = radiusOfPinCrowd(pinned.spheres);
    const double volume = container.volume() / std::pow(double{pinned.grid.voxel}, 3);
    fillPerRadiusCubed_ = volume > 0 ? 4 * std::numbers::pi / 3 / volume : 0;
    boardIsLaid_ = false;
    plannedBatch_.reset();
    status = {.dartBudget = dartBudget(rules)};
    for (const Sphere& pin : pinned.spheres)
        tally(pin);
    checkTargets();
    if (status.stop == Stop::NotYet)
        trees_ = std::move(trees);
}

bool Packer::Job::step(Seconds budget) {
    const auto start = Clock::now();
    try {
        while (trees_) {
            const bool worked = advance(budget);
            if (status.stop != Stop::NotYet)
                trees_.reset();
            if (worked && secondsSince(start) >= budget.count())
                break;
        }
    } catch (...) {
        trees_.reset(); // the board may be half changed
        throw;
    }
    status.seconds += secondsSince(start);
    status.progress = trees_ ? std::sqrt(static_cast<double>(status.darts) / status.dartBudget) : 1;
    return trees_.has_value();
}

/// Returns whether that was work after which a step may end, rather than preparation.
bool Packer::Job::advance(Seconds budget) {
    if (stages_.empty()) {
        status.stop = status.spheres == 0 && status.dartBudget > 0 ? Stop::NothingFits : Stop::DartsThrown;
    } else if (status.darts == stages_.front().endDart) {
        stages_.pop_front();
        boardIsLaid_ = false;
    } else if (!boardIsLaid_) {
        layBoard();
        pace.restart(board_, status.darts);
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

void Packer::Job::layBoard() {
    const DartRules dartRules(rules_, stages_.front().leastRadius);
    board_.lay(dartRules, dartRules.cells(pinnedRadius_), spheres);
    refiner_.restart();
}

void Packer::Job::planBatch(Seconds budget) {
    const std::uint32_t end = stages_.front().endDart;
    plannedBatch_ = pace.next(status.darts, end, budget.count());
    refiner_.plan(board_, status.darts - pace.thrownAtRestart(), plannedBatch_->count, end - status.darts);
}

void Packer::Job::refine() {
    refiner_.work(board_, *trees_, container);
    if (!refiner_.busy() && refiner_.shutEverything()) {
        status.darts = stages_.front().endDart;
        plannedBatch_.reset();
    }
}

/// A batch that outgrows a buffer is dropped whole, and its darts are thrown again.
void Packer::Job::throwBatch(DartRange darts) {
    const auto start = Clock::now();
    const std::uint32_t candidates = thrower_.findCandidates(darts, board_);
    if (candidates <= thrower_.capacity()) {
        const std::span<const Sphere> landed = thrower_.settle(darts, candidates, *trees_, board_, spheres.count());
        if (!landed.empty() && board_.overflowed()) {
            layBoard();
        } else {
            status.darts += darts.count;
            accept(landed);
        }
    }
    pace.learn(darts, static_cast<double>(candidates) / thrower_.capacity(), secondsSince(start));
}

void Packer::Job::accept(std::span<const Sphere> landed) {
    std::size_t taken = 0;
    while (taken < landed.size() && status.stop == Stop::NotYet) {
        tally(landed[taken++]);
        checkTargets();
    }
    spheres.append(landed.first(taken));
    if (status.stop != Stop::NotYet)
        status.darts = dartOfSeed(landed[taken - 1].seed, rules_.seed) + 1;
}

void Packer::Job::tally(const Sphere& sphere) {
    ++status.spheres;
    status.fill += fillPerRadiusCubed_ * sphere.radius * sphere.radius * sphere.radius;
}

void Packer::Job::checkTargets() {
    if (rules_.count && status.spheres >= *rules_.count)
        status.stop = Stop::CountReached;
    else if (rules_.fill && status.fill >= *rules_.fill)
        status.stop = Stop::FillReached;
}

Packer::Packer(Assets& assets) : job_(std::make_unique<Job>(assets)) {}

Packer::~Packer() = default;

void Packer::start(const Rules& rules, const Progress& progress) {
    job_->start(rules, progress);
}

bool Packer::step(Seconds budget) {
    return job_->step(budget);
}

void Packer::run(const Progress& progress) {
    constexpr Seconds betweenReports(0.25);
    while (step(betweenReports))
        progress(status().progress);
}

void Packer::limitBatch(std::uint32_t darts) {
    job_->pace.limit(darts);
}

const PackStatus& Packer::status() const {
    return job_->status;
}

const SphereSet& Packer::spheres() const {
    return job_->spheres;
}

const ContainerMap& Packer::container() const {
    return job_->container;
}

std::uint64_t Packer::checkFits(const Rules& rules) {
    const Grid grid = gridOf(rules);
    const CellLayout finest = finestLayout(rules);
    const CellLayout shown = CellLayout::covering(0, grid.extent, 4, 0);
    // A jam of the smallest spheres has about 1.7 to a cell, each with its centre, its seed and a few links.
    constexpr std::uint64_t sphereBytesPerCell = 128;
    const std::uint64_t bytes =
        Board::bytesFor(finest) + Thrower::bytesFor(finest) + finest.cells() * sphereBytesPerCell + shown.bytes();
    if (bytes > gpu::memoryLimit())
        throw Error(
            "size: a grid of {} x {} x {} voxels needs about {} MiB, past the {} MiB limit on the memory of {}; "
            "shrink size or raise radius.min or voxel",
            grid.extent.x, grid.extent.y, grid.extent.z, bytes >> 20, gpu::memoryLimit() >> 20, gpu::device().name);
    return bytes;
}

} // namespace orbfill
