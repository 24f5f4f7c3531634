#pragma once

#include "app/pipeline/frame_names.hpp"
#include "app/pipeline/outputs.hpp"

namespace orbfill {

/// A cache or an export of a scene that may be animated. Then a name with # gets a file for each frame, and USD with
/// none holds them all. Any other holds the first, unless several are picked: those are numbered.
class FrameOutput {
public:
    /// Throws an Error if frames are picked that the scene lacks.
    FrameOutput(Destination target, const Scene& scene, std::optional<FrameRange> picked = {});

    const FrameRange& range() const { return range_; }
    bool holdsAllFrames() const { return holdsAllFrames_; }
    Destination fileOf(std::uint32_t frame) const;

private:
    Destination target_;
    FrameRange range_;
    bool holdsAllFrames_ = false;
    bool isNumbered_ = false;
};

/// As checkOutput, for each file and each frame.
void checkOutputs(std::span<const FrameOutput> outputs, const Scene& scene, const Grid& grid,
                  const Progress& progress = ignoreProgress);

/// As writeOutput. `first` holds the spheres of the first frame, and the others flow once for all outputs.
std::optional<LooseGroups> writeOutputs(std::span<const FrameOutput> outputs, const Scene& scene,
                                        const SphereSet& first, Assets& assets, const MeshOptions& options = {},
                                        const Progress& progress = ignoreProgress);

} // namespace orbfill
