#include "packing/exports/frame_spool.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace orbfill {

namespace {

/// For each place in the list before, the sphere that is to take it: the same one, or else a newcomer.
std::vector<std::size_t> inOrderOf(std::span<const std::uint32_t> before, std::span<const Sphere> spheres) {
    std::vector<std::size_t> order(spheres.size());
    std::iota(order.begin(), order.end(), 0);
    if (before.size() != spheres.size())
        return order;
    std::unordered_map<std::uint32_t, std::size_t> left;
    for (const std::size_t index : order)
        left.emplace(spheres[index].seed, index);
    for (std::size_t place = 0; place < order.size(); ++place) {
        const auto same = left.extract(before[place]);
        order[place] = same ? same.mapped() : SIZE_MAX;
    }
    auto vacant = order.begin();
    for (std::size_t index = 0; index < spheres.size(); ++index)
        if (left.contains(spheres[index].seed))
            *(vacant = std::find(vacant, order.end(), SIZE_MAX)) = index;
    return order;
}

} // namespace

void FrameSpool::add(const ColouredSpheres& frame) {
    if (frames_.empty()) {
        first_ = frame.packing;
        firstColours_.assign(frame.colours.begin(), frame.colours.end());
        layered_ = frame.layered;
    } else if (!changes_ && frame.packing.spheres == first_.spheres &&
               std::ranges::equal(frame.colours, firstColours_)) {
        frames_.push_back(frames_.front());
        return;
    }
    changes_ = !frames_.empty();
    std::vector<Sphere> spheres;
    std::vector<Srgb8> colours;
    for (const std::size_t index : inOrderOf(std::exchange(lastSeeds_, {}), frame.packing.spheres)) {
        spheres.push_back(frame.packing.spheres[index]);
        colours.push_back(frame.colours[index]);
        lastSeeds_.push_back(spheres.back().seed);
    }
    frames_.push_back({frame.packing.grid, frame.size(), file_.size()});
    file_.append(std::as_bytes(std::span(spheres)));
    file_.append(std::as_bytes(std::span(colours)));
}

void FrameSpool::read(std::size_t frame, const std::function<void(const ColouredSpheres&)>& visit) const {
    const auto& [grid, spheres, offset] = frames_[frame];
    Packing packing{grid, std::vector<Sphere>(spheres), first_.poses, first_.pieces};
    std::vector<Srgb8> colours(spheres);
    file_.read(offset, std::as_writable_bytes(std::span(packing.spheres)));
    file_.read(offset + spheres * sizeof(Sphere), std::as_writable_bytes(std::span(colours)));
    visit({packing, colours, layered_});
}

} // namespace orbfill
