// Reads a SampleTree.
#include "pieces/kinds.glsl"

uniform usamplerBuffer pieceSamples;

// Where the tree of a kind's edges or its cover begins, and how many patches it has.
ivec2 patchesOf(uint kind, bool ofCover) {
    vec4 both = kindPart(kind, KindPart::Samples);
    return ivec2(ofCover ? both.zw : both.xy);
}

vec4 patchBall(ivec2 patches, int which) {
    return uintBitsToFloat(texelFetch(pieceSamples, patches.x + 2 * which));
}

vec3 patchTip(ivec2 patches, int which) {
    return uintBitsToFloat(texelFetch(pieceSamples, patches.x + 2 * which + 1).xyz);
}

struct Sample {
    vec3 point;
    float radius; // of its subtree
    int nodes;    // likewise
};

Sample sampleAt(int node) {
    uvec4 words = texelFetch(pieceSamples, node);
    return Sample(uintBitsToFloat(words.xyz), float(words.w & (1u << sampleRadiusBits) - 1u) / sampleRadiusSteps,
                  int(words.w >> sampleRadiusBits));
}

// Its first node, and one past its last.
ivec2 nodesOfPatch(ivec2 patches, int which) {
    int first = int(texelFetch(pieceSamples, patches.x + 2 * which + 1).w);
    return ivec2(first, first + sampleAt(first).nodes);
}
