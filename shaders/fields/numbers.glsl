// The numbers of the trees. The text that includes this has declared `uvec4 treeNumbers[]`.
#include "fields/probe.glsl"

vec4 treeVec4(uint slot) {
    return uintBitsToFloat(treeNumbers[slot]);
}

FieldLayout treeLayout(uint slot) {
    ivec4 counts = ivec4(treeNumbers[slot + 1u]);
    uvec4 starts = treeNumbers[slot + 2u];
    return FieldLayout(treeVec4(slot).xyz, treeVec4(slot).w, counts.xyz, counts.w, starts.x, starts.y, starts.z);
}
