#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

const float farAway = 1e30F;
const uint noSphere = 0xffffffffu;

// Lengths are in voxels.
struct Picked {
    vec3 point;
    uint index; // or noSphere
    vec3 normal;
    uint padding;
};

// The least and greatest x, y, z and radius of a layer's spheres, then their first and last index. Atomics take only
// integers, so lengths are in fixed point, and the greatest are negated.
struct Extremes {
    int least[10];
};
const float extremeStepsPerVoxel = 1024.0F;

} // namespace orbfill::glsl
