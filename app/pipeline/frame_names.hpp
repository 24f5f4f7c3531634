#pragma once

#include "packing/base/progress.hpp"

#include <filesystem>

namespace orbfill {

/// From `first` to `last`, both included. Frames are numbered from 1.
struct FrameRange {
    std::uint32_t first = 1;
    std::uint32_t last = 1;

    std::uint32_t count() const { return last - first + 1; }

    /// Throws an Error unless it is a range within so many frames.
    void checkWithin(std::uint32_t frames) const;

    /// Gives each frame its part of the progress.
    void forEach(const Progress& progress, const std::function<void(std::uint32_t, const Progress&)>& work) const;
};

/// Whether a file's name has a # for a frame's number.
bool isNumbered(const std::filesystem::path& pattern);

/// The number replaces the last run of # in the file's name, padded to its length: "a###.png" gives "a007.png". With no
/// #, "a.png" gives "a_0007.png".
std::filesystem::path framePath(const std::filesystem::path& pattern, std::uint32_t frame);

} // namespace orbfill
