// The spheres that are settling, pins first, in voxels. A body is a centre and a size: its radius and half the gap.
layout(local_size_x = 128) in;
#include "gpu/invocation.glsl"
#include "settle/records.hpp"
#include "spheres/wrap.glsl"

// Two copies, which steps write in turn.
layout(std430) buffer Bodies {
    vec4 bodies[];
};
uniform samplerBuffer bodyTexels;
uniform uint currentBodies; // where the newer begins
uniform uint bodyCount;
uniform uint pinCount;
uniform float halfGap;
uniform vec3 halfBlock; // far away along an axis that wraps

// Bodies push as if they were larger by this share of the smaller, so that they still do when the true overlap is gone.
uniform float swell;

const float culledSize = -1e9; // it reaches nothing

// An overlap that counts as none. It is hardly more than the gap that is kept for rounding, as a later layer may have
// far smaller voxels.
uniform float harmless;

// The share of their full size that a mix has grown to.
uniform float scale;

vec4 bodyAt(uint index) {
    return SOFTWARE_GL ? texelFetch(bodyTexels, int(currentBodies + index)) : bodies[currentBodies + index];
}

// How far a centre may be from the middle of the block.
vec3 playInBlock(float size) {
    return max(halfBlock - (size - halfGap), 0.0);
}

// The block's walls are hard, so that a sphere that only just fits between them is exactly where it must be.
vec3 heldInBlock(vec3 centre, float size) {
    vec3 play = playInBlock(size);
    return clamp(centre, 0.5 * gridExtent - play, 0.5 * gridExtent + play);
}

uint toBits(float notNegative) {
    return floatBitsToUint(max(notNegative, 0.0));
}
