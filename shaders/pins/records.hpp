#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

// Lengths are in voxels.
struct PinRoom {
    vec4 ball;
    float room; // first a lower bound; then the room itself, or as a negative how far the centre is outside
    uint index;
    uvec2 padding;
};

const uint raysPerPin = 64u;

} // namespace orbfill::glsl
