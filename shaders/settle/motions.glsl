#include "settle/bodies.glsl"

// Each body's velocity, and the share of its weight that it is spared.
layout(std430) restrict buffer Motions {
    vec4 motions[];
};
uniform samplerBuffer motionTexels;

vec4 motionOf(uint index) {
    return SOFTWARE_GL ? texelFetch(motionTexels, int(index)) : motions[index];
}
