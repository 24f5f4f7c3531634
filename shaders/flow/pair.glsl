// For a pass that takes one pair in each invocation.
#include "flow/bodies.glsl"

uniform usamplerBuffer pairTexels;
uniform uint pairCount;

// An overlap that counts as none, so that what only touches stays exactly as it is.
uniform float harmless;

FlowPair pairAt(uint index) {
    uvec4 words = texelFetch(pairTexels, int(index));
    return FlowPair(words.x, words.y, uintBitsToFloat(words.z), uintBitsToFloat(words.w));
}
