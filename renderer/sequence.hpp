#pragma once

#include "renderer/still.hpp"

namespace orbfill {

/// Frames are numbered from 1. A turntable loops: the frame after its last would be its first. Growth ends on the whole
/// packing. Both may be on.
struct Sequence {
    bool turntable = false;
    bool growth = false;
    std::uint32_t frames = 120;
};

/// From `first` to `last`, both included.
struct FrameRange {
    std::uint32_t first = 1;
    std::uint32_t last = 1;
};

/// Depends on no other frame, so any part of a sequence can be rendered alone.
Shot shotOfFrame(const Stage& stage, const Sequence& sequence, std::uint32_t frame);

/// The number replaces the last run of # in the file's name, padded to its length: "a###.png" gives "a007.png". With no
/// #, "a.png" gives "a_0007.png".
std::filesystem::path framePath(const std::filesystem::path& pattern, std::uint32_t frame);

/// As checkStill, for each frame of `range`, or all. Also throws if the range is not within the sequence.
void checkSequence(const Destination& pattern, const Scene& scene, const Sequence& sequence,
                   std::optional<FrameRange> range, const Progress& progress);

/// Writes the frames of `range`, or all.
void writeSequence(const Destination& pattern, const Stage& stage, const Sequence& sequence,
                   std::optional<FrameRange> range = {}, const Progress& progress = ignoreProgress);

} // namespace orbfill
