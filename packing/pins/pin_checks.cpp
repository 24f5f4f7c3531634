#include "packing/pins/pin_checks.hpp"

#include "packing/base/words.hpp"
#include "packing/spheres/ball_index.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>

namespace orbfill {
namespace {

/// Any two spheres may touch this deeply, in voxels.
constexpr double harmlessOverlap = 0.0009;

/// Half a voxel's diagonal. The packings of version 1 hold pins as small as this, and can be topped up.
constexpr double leastPackedRadius = 0.87;

} // namespace

std::string labelOf(const Pin& pin, std::size_t index) {
    return pin.name.empty() ? fmt::format("Pin {}", index + 1) : pin.name;
}

CheckedPins::CheckedPins(const Rules& rules, const PinFile& file, const Progress& progress)
    : rules_(rules), fromCache_(file.cache.has_value()), packing_{gridOf(rules), {}} {
    packing_.spheres.reserve(rules.pinned.size() + file.pins.size());
    for (std::uint32_t index = 0; index < rules.pinned.size(); ++index)
        if (const Pin& pin = rules.pinned[index]; !pin.hidden)
            add({pin.position, pin.radius, pin.seed.value_or(0), index}, nullptr, false);
    const bool sameGrid = file.cache && file.cache->grid == packing_.grid;
    for (const ListedPin& pin : file.pins)
        add(pin, sameGrid ? &file.cache->spheres[inFile_] : nullptr, true);
    checkOverlaps(progress);
    makeSeedsDistinct();
}

std::string CheckedPins::nameOf(std::size_t pin) const {
    const std::uint32_t number = numbers_[pin];
    if (pin >= firstOfFile())
        return fmt::format("{} {} of {}", fromCache_ ? "sphere" : "line", number,
                           rules_.pinnedFrom.filename().string());
    // As the editor's outliner names it, and as a scene file does.
    const Pin& given = rules_.pinned[number];
    return fmt::format("{0}{1}{0} (pinned[{2}], at {3:g}, {4:g}, {5:g})", given.name.empty() ? "" : "\"",
                       excerpt(labelOf(given, number)), number, given.position.x, given.position.y, given.position.z);
}

Error CheckedPins::fault(std::size_t pin, std::string_view member, const Message& what) const {
    return Error(Message("{}{}", nameOf(pin), what)
                     .about(pin >= firstOfFile() ? KeyPath("pinned_from") : KeyPath("pinned")[numbers_[pin]] / member));
}

/// What rounding may do to spheres that touch: that of typed positions, and that of floats.
double CheckedPins::tolerance(double radius) const {
    const glm::ivec3 extent = packing_.grid.extent;
    return 0.001 * std::min<double>(radius, Grid::maxExtent) + 4e-7 * std::max({extent.x, extent.y, extent.z});
}

void CheckedPins::add(const ListedPin& pin, const Sphere* exact, bool inFile) {
    const Grid& grid = packing_.grid;
    const std::size_t index = numbers_.size();
    numbers_.push_back(pin.number);
    inFile_ += inFile ? 1 : 0;
    const std::uint32_t ownSeed = glsl::wangHash(inFile ? pin.number : ~pin.number);
    Sphere& sphere =
        packing_.spheres.emplace_back(exact != nullptr ? *exact
                                                       : Sphere{grid.toVoxels(pin.position), pin.radius / grid.voxel,
                                                                pin.seed != 0 ? pin.seed : ownSeed});
    sphere.layer = 0;
    if (sphere.radius < (pin.seed != 0 ? leastPackedRadius : Grid::leastRadius * (1 - 1e-6)))
        throw fault(index, "radius",
                    Message(": a radius of {:.6g} is under {} voxels; enlarge it, or set {} to {:.3g} or less",
                            pin.radius, Grid::leastRadius, KeyPath("voxel"), 0.99 * pin.radius / Grid::leastRadius));
    // Along an axis that wraps, it need only be no wider than the block, and stands for its copy in it.
    const glm::dvec3 wraps(rules_.wrap);
    const glm::dvec3 laps = pin.position / glm::dvec3(rules_.size);
    sphere.centre -= grid.period() * glm::round(laps * (1 - 1e-6));
    const glm::dvec3 beyond = glm::abs(pin.position) * (1.0 - wraps) + pin.radius - 0.5 * glm::dvec3(rules_.size);
    const double excess =
        std::max({beyond.x, beyond.y, rules_.place == Place::Flat && pin.position.z == 0 ? beyond.y : beyond.z}) /
        grid.voxel;
    if (!(excess <= tolerance(sphere.radius)))
        throw fault(index, "position",
                    Message(" leaves the block by {:.4g}; move or shrink it, or enlarge {}", excess * grid.voxel,
                            KeyPath("size")));
    if (excess > harmlessOverlap)
        sphere.radius -= excess;
}

/// Of two pins that touch too deeply for a packing, but no more than typing explains, the later gives way.
void CheckedPins::checkOverlaps(const Progress& progress) {
    const BallIndex index(packing_.spheres, packing_.grid.period());
    for (std::size_t done = 0; const BallIndex::Item& item : index.items()) {
        reportSparsely(progress, done++, numbers_.size());
        index.forSmallerNear(item, 0, [&](const BallIndex::Item& other, double distance) {
            const auto& [earlier, later] = item.index < other.index ? std::tie(item, other) : std::tie(other, item);
            const double overlap = item.radius + other.radius - distance;
            const bool isOwnCopy = distance < 0.01 && earlier.index < firstOfFile() && later.index >= firstOfFile();
            if (isOwnCopy)
                throw fault(earlier.index, "position",
                            Message(" is already {}; remove it from {}", nameOf(later.index), KeyPath("pinned")));
            if (overlap > tolerance(other.radius))
                throw fault(earlier.index, "radius",
                            Message(" and {} overlap by {:.4g}; move or shrink one of them", nameOf(later.index),
                                    overlap * packing_.grid.voxel));
            if (double& radius = packing_.spheres[later.index].radius; overlap > harmlessOverlap)
                radius = std::min(radius, later.radius - overlap);
        });
    }
}

/// The first pin with a seed keeps it.
void CheckedPins::makeSeedsDistinct() {
    std::vector<std::uint32_t> table(std::bit_ceil(2 * numbers_.size() + 1)); // with linear probing
    for (std::uint32_t spare = 1U << 31; Sphere & pin : packing_.spheres)
        for (std::size_t slot = glsl::wangHash(pin.seed);; ++slot) {
            std::uint32_t& held = table[slot & (table.size() - 1)];
            if (held == pin.seed || pin.seed == 0) {
                pin.seed = glsl::wangHash(spare++);
                slot = glsl::wangHash(pin.seed) - std::size_t{1};
            } else if (held == 0) {
                held = pin.seed;
                break;
            }
        }
}

} // namespace orbfill
