// A body lists those of its own level and above, which are few however unequal the sizes. It pushes those above, as
// they do not list it; they come first. Lists are in fours, filled up with the body itself.
#include "settle/bodies.glsl"

layout(std430) restrict buffer Neighbours {
    uvec4 neighbourQuads[];
};
uniform usamplerBuffer neighbourTexels;

const uint moreFollow = 1u << 31; // in the first of four
const uint isAbove = 1u << 30;
const uint bodyMask = isAbove - 1u;

uvec4 neighbourQuad(uint body, uint quad) {
    uint at = quad * bodyCount + body;
    return SOFTWARE_GL ? texelFetch(neighbourTexels, int(at)) : neighbourQuads[at];
}
