// The numbers of the trees. UNIFORM_SLOTS is 0 if they are too many for a uniform block.
#include "shapes/probe.glsl"

#if UNIFORM_SLOTS > 0
layout(std140) uniform TreeNumbers {
    uvec4 treeNumbers[UNIFORM_SLOTS];
};
#else
layout(std430) readonly buffer TreeNumbers {
    uvec4 treeNumbers[];
};
#endif

vec4 treeVec4(uint slot) {
    return uintBitsToFloat(treeNumbers[slot]);
}

FieldLayout treeLayout(uint slot) {
    ivec4 counts = ivec4(treeNumbers[slot + 1u]);
    uvec4 starts = treeNumbers[slot + 2u];
    return FieldLayout(treeVec4(slot).xyz, treeVec4(slot).w, counts.xyz, counts.w, starts.x, starts.y, starts.z, 0u);
}
