// How far each body has moved and turned in this round, in two copies that steps write in turn.
#include "rigid/bodies.glsl"

layout(std430) restrict writeonly buffer Shifts {
    vec4 shifts[];
};
uniform samplerBuffer shiftTexels;
uniform uint currentShifts; // where the newer begins
uniform bool hasShifts;

mat2x3 shiftOf(uint body) {
    bool has = hasShifts && body >= fixedCount && body != theBlock;
    int first = int(currentShifts + (has ? 2u * body : 0u));
    vec3 moved = texelFetch(shiftTexels, first).xyz, turned = texelFetch(shiftTexels, first + 1).xyz;
    return mat2x3(has ? moved : vec3(0), has ? turned : vec3(0));
}
