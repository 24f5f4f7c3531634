#include "packing/pins/pins.hpp"

#include <algorithm>

namespace orbfill {
namespace {

/// How well a grid knows a container's surface, in its voxels.
constexpr double uncertainty = 0.25;

/// A list with seeds was packed, on a grid whose voxel was no larger than this, in world units.
double coarsestVoxelOf(std::span<const ListedPin> pins) {
    const auto least = std::ranges::min_element(pins, {}, &ListedPin::radius);
    return least == pins.end() || least->seed == 0 ? 0 : least->radius / Grid::leastRadius;
}

} // namespace

SharedPacking PinPlacer::place(const LayerRules& rules, Assets& assets, const Progress& progress) {
    if (Inputs inputs{rules.grid, rules.size, rules.pinned, FileVersion(rules.pinnedFrom)};
        !pins_ || inputs != inputs_) {
        pins_.reset();
        if (inputs.file != inputs_.file)
            file_ = rules.pinnedFrom.empty() ? PinFile{} : readPins(rules.pinnedFrom, progress);
        inputs_ = std::move(inputs);
        pins_ = std::make_shared<const CheckedPins>(rules, file_, progress);
    }
    if (const Node* container = rules.container.active();
        container != nullptr && !pins_->packing().spheres.empty() && rules.place != Place::Surface)
        checkInside(*container, rules.place == Place::Flat ? Part::Section : Part::Whole, assets, progress);
    return {pins_, &pins_->packing()};
}

void PinPlacer::checkInside(const Node& container, Part part, Assets& assets, const Progress& progress) {
    const Grid& grid = pins_->packing().grid;
    const std::vector<Sphere>& spheres = pins_->packing().spheres;
    const std::vector<float> rooms = rooms_.measure(container, part, pins_->packing(), assets, progress);
    const std::size_t firstOfFile = pins_->firstOfFile();
    const double slackOfList = file_.cache ? 0 : uncertainty * coarsestVoxelOf(file_.pins) / grid.voxel;

    // A finer grid may see a crack or a bubble that a cache's own did not, and that must not undo the cache.
    std::vector<float> ownRooms;
    const auto fitsOwnGrid = [&](std::size_t inFile) {
        if (ownRooms.empty())
            ownRooms = rooms_.measure(container, part, *file_.cache, assets, progress);
        return ownRooms[inFile] >= file_.cache->spheres[inFile].radius - uncertainty;
    };
    for (std::size_t pin = 0; pin < spheres.size(); ++pin) {
        const bool inFile = pin >= firstOfFile;
        if (rooms[pin] >= spheres[pin].radius - uncertainty - (inFile ? slackOfList : 0) ||
            (inFile && file_.cache && fitsOwnGrid(pin - firstOfFile)))
            continue;
        const std::string_view remedy = inFile && file_.cache ? "the container is not the one that it was packed in"
                                        : rooms[pin] <= 0     ? "move it or take it out"
                                                              : "move or shrink it";
        if (rooms[pin] <= 0)
            throw pins_->fault(pin, "position", Message(" lies outside the container; {}", remedy));
        throw pins_->fault(pin, "radius",
                           Message(" leaves the container, which has room for a radius of {:.4g} there; {}",
                                   rooms[pin] * grid.voxel, remedy));
    }
}

} // namespace orbfill
