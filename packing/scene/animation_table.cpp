#include "packing/scene/parameter.hpp"

namespace orbfill {

Parameters parametersOf(Animation& animation) {
    return {
        bindValue(animation, &Animation::frames,
                  {"frames",
                   "Frames",
                   "How many there are. If a scene with keys does not say, its last keyframe does.",
                   {1, maxFrames, 2, 600, true},
                   Effect::Redraw}),
        bindValue(animation, &Animation::fps,
                  {"fps", "Frame rate", "Frames a second, for playback, MP4 and USD.", {1, 240, 12, 60}, Effect::None}),
        bindValue(animation, &Animation::loop,
                  {"loop",
                   "Loop",
                   "The last frame leads into the first: keyed values return, and so do the spheres.",
                   {},
                   Effect::Redraw}),
        bindValue(animation, &Animation::recolour,
                  {"recolour",
                   "Recolour",
                   "Colours follow each sphere's present size and place. Otherwise it keeps those of its birth.",
                   {},
                   Effect::Redraw}),
        bindValue(animation, &Animation::keys,
                  {"keys", "Keys", "For each keyed number, vector or colour, its keyframes.", {}, Effect::Redraw})
            .shownIf(false),
    };
}

} // namespace orbfill
