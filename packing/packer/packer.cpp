#include "packing/packer/packer.hpp"

#include "packing/packer/refiner.hpp"
#include "packing/packer/schedule.hpp"
#include "packing/packer/thrower.hpp"
#include "packing/packer/tune.hpp"
#include "packing/pins/pins.hpp"
#include "packing/spheres/seed.hpp"

#include <algorithm>
#include <numbers>

namespace orbfill {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

double secondsSince(Clock::time_point start) {
    return Seconds(Clock::now() - start).count();
}

CellLayout finestLayout(const Rules& rules) {
    const DartRules dartRules(rules, rules.radius.min);
    return dartRules.cellsFor(dartRules.minRadius);
}

/// The largest radius that cells may be sized for without a crowd of small pins making their lists long.
float radiusSuitingPins(std::vector<Sphere> pins) {
    constexpr std::size_t crowd = 64;
    if (pins.size() <= crowd)
        return std::numeric_limits<float>::max();
    std::nth_element(pins.begin(), pins.begin() + crowd, pins.end(),
                     [](Sphere a, Sphere b) { return a.radius < b.radius; });
    return pins[crowd].radius;
}

} // namespace

class Packer::Job {
public:
    explicit Job(Assets& assets) : assets_(assets) {}

    void start(const Rules& rules);
    bool step(Seconds budget);

    PackStatus status;
    SphereSet spheres;
    ContainerMap container;
    std::uint32_t batchLimit = DartBudget::all;

private:
    bool advance(Seconds budget);
    void layBoard();
    void planBatch(Seconds budget);
    void throwBatch();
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
    std::uint32_t dartsAtLaying_ = 0;
    std::uint32_t plannedBatch_ = 0;
    double nextBatch_ = 0;      ///< as large as the work allows
    double dartsPerSecond_ = 0; ///< of the last batch
};

void Packer::Job::start(const Rules& rules) {
    trees_.reset();
    checkFits(rules);
    RuleTrees trees(rules, assets_);
    container.update(rules, assets_);
    const Packing pinned{gridOf(rules), pins_.place(rules, assets_)};
    const CellLayout finest = finestLayout(rules);
    board_.reserve(finest);
    thrower_.prepare(trees, finest);
    refiner_.prepare(trees);
    spheres.assign(pinned);

    rules_ = rules;
    const std::vector<Stage> stages = stagesOf(rules);
    stages_.assign(stages.begin(), stages.end());
    pinnedRadius_ = radiusSuitingPins(pinned.spheres);
    const double volume = container.volume() / std::pow(double{pinned.grid.voxel}, 3);
    fillPerRadiusCubed_ = volume > 0 ? 4 * std::numbers::pi / 3 / volume : 0;
    boardIsLaid_ = false;
    plannedBatch_ = 0;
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
    const auto piece = Clock::now();
    if (stages_.empty()) {
        status.stop = status.spheres == 0 && status.dartBudget > 0 ? Stop::NothingFits : Stop::DartsThrown;
    } else if (status.darts == stages_.front().endDart) {
        stages_.pop_front();
        boardIsLaid_ = false;
    } else if (!boardIsLaid_) {
        layBoard();
        if (tune("TRACE", 0) > 0) { gpu::finish(); fmt::print("lay {:.3f} ms\n", secondsSince(piece) * 1e3); }
    } else if (plannedBatch_ == 0) {
        planBatch(budget);
    } else if (refiner_.busy()) {
        refiner_.work(board_, *trees_, container);
        if (tune("TRACE", 0) > 0) { gpu::finish(); fmt::print("refine {:.3f} ms\n", secondsSince(piece) * 1e3); }
        if (!refiner_.busy() && refiner_.shutEverything()) {
            status.darts = stages_.front().endDart;
            plannedBatch_ = 0;
        }
        return true;
    } else {
        throwBatch();
        return true;
    }
    return false;
}

void Packer::Job::layBoard() {
    const DartRules dartRules(rules_, stages_.front().leastRadius);
    const float cellRadius = std::max(dartRules.minRadius, std::min(dartRules.leastRadius, pinnedRadius_));
    board_.lay(dartRules, dartRules.cellsFor(cellRadius), spheres);
    refiner_.restart();
    boardIsLaid_ = true;
    dartsAtLaying_ = status.darts;
    dartsPerSecond_ = gpu::device().software ? 1e6 : 1e9;

    // On an empty board every dart wants the largest radius, and those that overlap have to take turns.
    const glm::vec3 across = dartRules.halfBlock / (dartRules.maxRadius / dartRules.fraction + dartRules.gap);
    const double largestThatFit = std::max(across.x, 1.0F) * std::max(across.y, 1.0F) * std::max(across.z, 1.0F);
    nextBatch_ = status.darts == 0 ? tune("START", 2) * largestThatFit + 16
                                   : tune("STAGESTART", 64) * static_cast<double>(board_.layout().cells());
}

void Packer::Job::planBatch(Seconds budget) {
    const std::uint32_t left = stages_.front().endDart - status.darts;
    constexpr double leastWorthTiming = 256;
    const double affordable = std::max(dartsPerSecond_ * budget.count(), leastWorthTiming);
    const double batch = std::clamp(std::min(nextBatch_, affordable), 1.0, static_cast<double>(batchLimit));
    auto end = static_cast<std::uint64_t>(status.darts + batch);
    if (batch >= 2 * dartsPerPass || (batch >= dartsPerPass && status.darts % dartsPerPass == 0) || (batch < dartsPerPass && end / dartsPerPass > status.darts / dartsPerPass && status.darts < dartsPerPass))
        end -= end % dartsPerPass;
    plannedBatch_ = static_cast<std::uint32_t>(std::min<std::uint64_t>(end - status.darts, left));
    refiner_.plan(board_, status.darts - dartsAtLaying_, plannedBatch_, left);
}

void Packer::Job::throwBatch() {
    const auto start = Clock::now();
    const DartRange darts{status.darts, std::exchange(plannedBatch_, 0)};
    const std::uint32_t candidates = thrower_.findCandidates(darts, board_);
    const double thrown = secondsSince(start);
    const double batchThatFits = 0.7 * darts.count * thrower_.capacity() / std::max(candidates, 1U);
    if (candidates > thrower_.capacity()) {
        nextBatch_ = batchThatFits;
        return;
    }
    std::span<const Sphere> landed;
    if (candidates > 0) {
        landed = thrower_.settle(darts, candidates, *trees_, board_, spheres.count());
        if (board_.overflowed()) {
            boardIsLaid_ = false;
            return;
        }
    }
    status.darts += darts.count;
    accept(landed);
    if (tune("TRACE", 0) > 0)
        fmt::print("batch {} at {} cand {} landed {} throw {:.3f} settle {:.3f} ms\n", darts.count, darts.first, candidates, landed.size(), thrown * 1e3, (secondsSince(start) - thrown) * 1e3);
    dartsPerSecond_ = darts.count / secondsSince(start);
    const double soFar = status.darts - dartsAtLaying_;
    nextBatch_ = std::min({tune("GROW", 2) * soFar, batchThatFits * tune("FITS", 2), tune("MAXBATCH", 1 << 30)});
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

void Packer::start(const Rules& rules) {
    job_->start(rules);
}

bool Packer::step(std::chrono::duration<double> budget) {
    return job_->step(budget);
}

void Packer::run(const Progress& progress) {
    constexpr Seconds betweenReports(0.25);
    while (step(betweenReports))
        progress(status().progress);
}

void Packer::limitBatch(std::uint32_t darts) {
    job_->batchLimit = std::max(darts, 1U);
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
        throw Error("size: a grid of {} x {} x {} voxels needs about {} MiB, past the {} MiB limit on the memory of {}; "
                    "shrink size or raise radius.min",
                    grid.extent.x, grid.extent.y, grid.extent.z, bytes >> 20, gpu::memoryLimit() >> 20,
                    gpu::device().name);
    return bytes;
}

} // namespace orbfill
