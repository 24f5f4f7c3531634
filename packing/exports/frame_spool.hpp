#pragma once

#include "packing/exports/coloured_spheres.hpp"
#include "packing/platform/scratch_file.hpp"

#include <functional>

namespace orbfill {

/// Frames on the disk, for a format that goes through them more than once. Their pieces are those of the first.
///
/// Readers blend two frames of one length entry by entry, so there each sphere keeps its place in the list.
class FrameSpool {
public:
    void add(const ColouredSpheres& frame);

    std::size_t size() const { return frames_.size(); }
    bool changes() const { return changes_; }

    void read(std::size_t frame, const std::function<void(const ColouredSpheres&)>& visit) const;

private:
    struct Frame {
        Grid grid;
        std::size_t spheres = 0;
        std::uint64_t offset = 0;
    };

    platform::ScratchFile file_;
    std::vector<Frame> frames_;
    Packing first_;
    std::vector<Srgb8> firstColours_;
    std::vector<std::uint32_t> lastSeeds_;
    bool layered_ = false;
    bool changes_ = false;
};

} // namespace orbfill
