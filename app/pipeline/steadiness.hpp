#pragma once

#include "renderer/stage.hpp"

namespace orbfill {

/// A still takes its ground and its focus from its spheres, unless the scene sets them. From frame to frame that would
/// make them jitter, so the frames of a sequence take theirs from the first.
class Steadiness {
public:
    Steadiness() = default;

    /// `first` shows all the spheres of the scene's first frame.
    Steadiness(const Scene& scene, const Stage& first, float aspectRatio);

    Scene steadied(Scene frame) const;

private:
    std::optional<float> ground_;
    bool mayReachBottom_ = false;
    float focusBeyondTarget_ = 0;
    float aspectRatio_ = 1;
};

} // namespace orbfill
