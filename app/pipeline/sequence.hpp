#pragma once

#include "app/pipeline/evaluator.hpp"
#include "app/pipeline/frame_names.hpp"
#include "renderer/still.hpp"

namespace orbfill {

enum class Making { Finished, Growth, Settling };

/// The frames of a scene's animation, if it has one, and what else goes on in them. A turntable loops: the frame after
/// its last would be its first. Growth and settling end on the whole packing.
struct Sequence {
    bool turntable = false;
    Making making = Making::Finished;
    std::uint32_t frames = 120;
    std::optional<FrameRange> picked{}; ///< none: all

    FrameRange range() const { return picked.value_or(FrameRange{1, frames}); }

    /// As its spheres must be packed.
    Evaluator::Watched watched() const {
        return making == Making::Settling ? Evaluator::Watched::Yes : Evaluator::Watched::No;
    }
};

/// The files that a sequence writes: one video, or a picture for each frame. One frame of an animation alone goes by
/// the name as it is, if that has no #.
std::vector<std::filesystem::path> filesOfSequence(const std::filesystem::path& pattern, const Sequence& sequence);

/// As checkStill, for each file. Also throws if the sequence does not suit the scene, or a frame's values are at odds.
void checkSequence(const Destination& pattern, const Scene& scene, const Sequence& sequence, const Progress& progress);

/// `packed` has finished the scene's first frame. Pictures are encoded on other cores while the next are traced. A
/// frame is the same whichever others are picked.
void writeSequence(const Destination& pattern, const Scene& scene, const Evaluator& packed, Assets& assets,
                   const Sequence& sequence, const Progress& progress = ignoreProgress, const Shot& shot = {},
                   const PictureWatcher& watcher = {});

} // namespace orbfill
