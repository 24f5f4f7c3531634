#pragma once

#include <cstdint>
#include <optional>

namespace orbfill {

/// How the spheres are driven. Lengths are shares of the least size near each, and times are steps.
struct Drive {
    float swell = 0;
    float speedLimit = 0;
    float gravity = 0;
    float mostBorne = 1;    ///< the overlap at which a sphere weighs nothing
    float looseGravity = 0; ///< for those that nothing holds yet, in a pile that has grown light
};

/// Some steps on one set of neighbour lists, and then a survey that makes the next.
struct Round {
    std::uint32_t culled = 0; ///< how many of the most squeezed are taken out first, roughly
    int steps = 0;
    Drive from;
    Drive to;
    float inertia = 0.98F;
    std::optional<float> grownTo; ///< the share of their full size that all take on first

    // For the survey.
    static constexpr float leastSkin = 0.3F;
    float skin = 0.7F;       ///< how far apart neighbours may be
    float mostTrim = 0.004F; ///< what a sphere may lose in order to fit, if that leaves it radius.min
    float mostClearance = 0; ///< how far a sphere that keeps cutting the container may learn to stay from it
    float movingSpeed = 0;
};

/// What a round left.
struct Survey {
    std::uint32_t alive = 0;
    std::uint32_t misfits = 0; ///< they overlap something by more than they may lose
    std::uint32_t moving = 0;
    double pressure = 0; ///< the mean overlap of near pairs when swollen, over the swell
};

} // namespace orbfill
