#include "packing/exports/frame_spool.hpp"

#include <algorithm>

namespace orbfill {

void FrameSpool::add(const ColouredSpheres& frame) {
    if (frames_.empty()) {
        first_ = frame.packing;
        firstColours_.assign(frame.colours.begin(), frame.colours.end());
        layered_ = frame.layered;
    } else if (frame.packing.spheres == first_.spheres && std::ranges::equal(frame.colours, firstColours_)) {
        frames_.push_back(frames_.front());
        return;
    }
    changes_ = !frames_.empty();
    frames_.push_back({frame.packing.grid, frame.size(), file_.size()});
    file_.append(std::as_bytes(std::span(frame.packing.spheres)));
    file_.append(std::as_bytes(frame.colours));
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
