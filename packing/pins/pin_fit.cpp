#include "packing/pins/pin_fit.hpp"

#include "packing/scene/key_path.hpp"
#include "packing/spheres/seed.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace orbfill {
namespace {

/// Spheres that have not moved may touch this deeply, in voxels: the packer's own do.
constexpr double packerSlack = 0.0009;

/// Half a voxel's diagonal. A smaller sphere may hold no voxel's centre, and so be missing from a cache.
constexpr double leastShrunkRadius = 0.87;

/// Past this, the pins plainly pay no heed to the gap, and looking that far would take their number squared.
constexpr std::size_t maxPairsWithoutGap = 10'000'000;

double least(glm::dvec3 v) {
    return std::min({v.x, v.y, v.z});
}

double clearance(const Ball& a, const Ball& b) {
    return glm::distance(a.centre, b.centre) - a.radius - b.radius;
}

} // namespace

PinFit::PinFit(const Rules& rules, std::vector<ListedPin> pins, std::size_t inScene)
    : rules_(rules), grid_(gridOf(rules)), pins_(std::move(pins)), inScene_(inScene), seeds_(pins_.size()) {
    given_.reserve(pins_.size());
    for (std::size_t pin = 0; pin < pins_.size(); ++pin) {
        given_.push_back({grid_.toVoxels(pins_[pin].position), pins_[pin].radius / grid_.voxel});
        if (pins_[pin].seed != 0 && seedLiesAt(pin))
            seeds_[pin] = pins_[pin].seed;
        if (pin >= inScene_)
            leastInFile_ = pin == inScene_ ? given_[pin].radius : std::min(leastInFile_, given_[pin].radius);
        checkAlone(pin);
    }
    checkOverlaps();
}

std::string PinFit::nameOf(std::size_t pin) const {
    const std::uint32_t number = pins_[pin].number;
    if (pin >= inScene_)
        return fmt::format("{} {} of {}", isCacheFile(rules_.pinnedFrom) ? "sphere" : "line", number,
                           rules_.pinnedFrom.filename().string());
    // As the editor's outliner names it, and as a scene file does.
    const Pin& given = rules_.pinned[number];
    return fmt::format("{} (pinned[{}], at {:g}, {:g}, {:g})",
                       given.name.empty() ? fmt::format("Pin {}", number + 1)
                                          : fmt::format(R"("{}")", excerpt(given.name)),
                       number, given.position.x, given.position.y, given.position.z);
}

double PinFit::roomInBlock(glm::dvec3 centre) const {
    return least(0.5 * glm::dvec3(rules_.size) / double{grid_.voxel} -
                 glm::abs(centre - 0.5 * glm::dvec3(grid_.extent)));
}

/// What rounding may do to spheres that touch: that of their positions to floats, and that of the grid they came from,
/// whose voxel was smaller than their radius.
double PinFit::tolerance(double radius) const {
    return 0.001 * radius + 4e-7 * std::max({grid_.extent.x, grid_.extent.y, grid_.extent.z});
}

bool PinFit::seedLiesAt(std::size_t pin) const {
    return glm::distance(seedCentre(pins_[pin].seed, grid_.extent), given_[pin].centre) < tolerance(1);
}

void PinFit::checkAlone(std::size_t pin) const {
    const Ball& ball = given_[pin];
    const double leastRadius = seeds_[pin] != 0 ? leastShrunkRadius : Grid::leastRadius * (1 - 1e-6);
    if (ball.radius < leastRadius)
        throw Error("{}: a radius of {:.6g} is under {} voxels; enlarge it, or set voxel to {:.3g} or less",
                    nameOf(pin), pins_[pin].radius, Grid::leastRadius, 0.99 * pins_[pin].radius / Grid::leastRadius);
    const double excess = ball.radius - roomInBlock(ball.centre);
    if (!(excess <= tolerance(std::min<double>(ball.radius, Grid::maxExtent))))
        throw Error("{} leaves the block by {:.4g}; move or shrink it, or enlarge size", nameOf(pin),
                    excess * grid_.voxel);
}

void PinFit::checkOverlaps() const {
    const BallIndex index(given_);
    for (const BallIndex::Item& item : index.items())
        index.forSmallerNear(item, 0, [&](const BallIndex::Item& other) {
            if (const double overlap = -clearance(item, other); overlap > tolerance(other.radius))
                throw Error("{} and {} overlap by {:.4g}; move or shrink one of them",
                            nameOf(std::min(item.index, other.index)), nameOf(std::max(item.index, other.index)),
                            overlap * grid_.voxel);
        });
}

void PinFit::reuseSeeds(const PinFit& earlier) {
    if (grid_ != earlier.grid_)
        return;
    // Pairing them from both ends finds all the pins that one edit has left alone.
    const std::size_t shift = earlier.pins_.size() - pins_.size();
    for (std::size_t pin = 0; pin < pins_.size(); ++pin)
        for (const std::size_t before : {pin, pin + shift})
            if (seeds_[pin] == 0 && before < earlier.pins_.size() &&
                earlier.given_[before].centre == given_[pin].centre)
                seeds_[pin] = earlier.seeds_[before];
}

void PinFit::findSeeds(SeedFinder& finder, const Progress& progress) {
    std::vector<glm::dvec3> points;
    for (std::size_t pin = 0; pin < pins_.size(); ++pin)
        if (seeds_[pin] == 0)
            points.push_back(given_[pin].centre);
    const std::vector<std::uint32_t> found = finder.nearest(grid_, points, progress);
    auto next = found.begin();
    for (std::size_t pin = 0; pin < pins_.size(); ++pin) {
        if (seeds_[pin] == 0)
            seeds_[pin] = *next++;
        if (seeds_[pin] == 0)
            throw Error(
                "{}: no seed lies within a voxel of it, as the grid has too many voxels for 2^32 seeds; move it "
                "a little, or use a coarser grid",
                nameOf(pin));
    }
}

std::vector<Sphere> PinFit::shrinkToFit() const {
    std::vector<Ball> moved(given_.size());
    std::vector<double> moves(given_.size());
    std::vector<double> shrinks(given_.size());
    const auto needed = [&](double deficit, double move) {
        return move < tolerance(1) && deficit <= packerSlack ? 0 : std::max(deficit, 0.0);
    };
    for (std::size_t pin = 0; pin < given_.size(); ++pin) {
        moved[pin] = {seedCentre(seeds_[pin], grid_.extent), given_[pin].radius};
        moves[pin] = glm::distance(moved[pin].centre, given_[pin].centre) + 1e-9;
        shrinks[pin] = needed(moved[pin].radius - roomInBlock(moved[pin].centre), moves[pin]);
    }

    const double gap = double{rules_.gap} / grid_.voxel;
    const BallIndex index(moved);
    std::size_t pairsWithoutGap = 0;
    for (const BallIndex::Item& item : index.items())
        index.forSmallerNear(item, pairsWithoutGap < maxPairsWithoutGap ? gap : 0, [&](const BallIndex::Item& other) {
            const bool hadGap = clearance(given_[item.index], given_[other.index]) >= gap - tolerance(other.radius);
            pairsWithoutGap += hadGap ? 0 : 1;
            const double deficit =
                needed((hadGap ? gap : 0) - clearance(item, other), std::max(moves[item.index], moves[other.index]));
            for (const std::uint32_t pin : {item.index, other.index})
                shrinks[pin] = std::max(shrinks[pin], deficit * moves[pin] / (moves[item.index] + moves[other.index]));
        });

    std::vector<Sphere> spheres(given_.size());
    for (std::size_t pin = 0; pin < given_.size(); ++pin) {
        const double radius = given_[pin].radius - shrinks[pin];
        checkStillLarge(pin, radius);
        spheres[pin] = {seeds_[pin], static_cast<float>(radius)};
    }
    return spheres;
}

void PinFit::checkStillLarge(std::size_t pin, double radius) const {
    if (radius < leastShrunkRadius)
        throw Error("{}: too little is left of it once it has moved to its nearest seed; give it more room",
                    nameOf(pin));
}

float PinFit::trimmedRadius(std::size_t pin, float room,
                            const std::function<bool(std::size_t inFile)>& fitsOwnGrid) const {
    const double voxelOfFile = pin < inScene_ ? 0 : leastInFile_ / Grid::leastRadius;
    const double move = glm::distance(seedCentre(seeds_[pin], grid_.extent), given_[pin].centre);
    const double safeAfterMove = given_[pin].radius - move;
    if (pin >= inScene_ && room < safeAfterMove && room > -voxelOfFile && fitsOwnGrid(pin - inScene_))
        return static_cast<float>(safeAfterMove);

    // A container's surface is known to a quarter of a voxel, both here and in the grid that a file's pins came from.
    const double uncertainty = 0.25 * (1 + voxelOfFile);
    if (room <= 0)
        throw Error("{} lies outside the container; move it or hide it", nameOf(pin));
    if (room < safeAfterMove - uncertainty)
        throw Error("{} leaves the container, which has room for a radius of {:.4g} there; move or shrink it",
                    nameOf(pin), room * grid_.voxel);
    checkStillLarge(pin, room);
    return room;
}

} // namespace orbfill
