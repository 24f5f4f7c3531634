// A block that tiles. Lengths are in voxels.
#include "spheres/sphere.glsl"

#ifndef WRAPS
#define WRAPS false
#endif

uniform vec3 period; // 0 along an axis with walls

// How many periods long an offset is, to the nearest.
vec3 lapsIn(vec3 offset) {
    return WRAPS ? roundEven(offset * (sign(period) / max(period, 1.0))) : vec3(0);
}

// The shortest offset that leads to the same place, or to a copy of it.
vec3 shortest(vec3 offset) {
    precise vec3 wrapped = offset - period * lapsIn(offset);
    return WRAPS ? wrapped : offset;
}

// The copy of a point that is nearest to another.
vec3 copyNear(vec3 point, vec3 other) {
    precise vec3 copy = point - period * lapsIn(point - other);
    return WRAPS ? copy : point;
}

vec3 copyInBlock(vec3 point) {
    return copyNear(point, 0.5 * gridExtent);
}
