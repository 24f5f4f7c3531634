// Shuts what lies outside the container, under the mask, or where the radius field wants too little.
//
// One run takes a cell in each invocation, and notes the cells that it cannot decide as a whole. A second may then
// take one of those in each group, and a part in each invocation.
layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"
#include "gpu/loop_limit.glsl"

#define OPEN_ACCESS
#include "darts/rules.glsl"

#include "darts/open_parts.glsl"
#include "shapes/container_map.glsl"

layout(std430) restrict buffer MixedCells {
    uint mixedCount;
    uint mixedCells[];
};

uniform uint firstCell;
uniform uint endCell;
uniform bool byParts;
uniform bool radiusFieldShuts;

const uint shut = 0u, mixed = 1u, clear = 2u;

// Only "shut" has to be certain.
uint judgeBox(vec3 middle, float edge) {
    vec3 world = toWorld(middle) * vec3(1, 1, !isFlat);
    float reach = sqrt(3.0) * (0.5 * edge + partTolerance()) * voxelEdge;
    float leastRoom = leastRadius / roomFraction * voxelEdge * 0.9999;
#if ON_SURFACE
    reach += shell * voxelEdge;
    if (!surfaceMayBeNear(middle, reach / voxelEdge))
        return shut;
    float depth = leastRoom;
#else
    if (containerMapDepthBound(world, reach) < leastRoom)
        return shut;
    float depth = containerShapeDepthBound(world, reach);
#endif
    vec2 mask = maskFieldRange(world, reach);
    vec2 share = radiusFieldShuts ? radiusFieldRange(world, reach) : vec2(1);
    float leastWanted = ON_SURFACE != 0 ? landingRadius : leastRadius;
    if (depth < leastRoom || mask.y <= maskAbove || radiusAtShare(share.y) < leastWanted * 0.9999)
        return shut;
    bool wholly = depth - 3.0 * reach > leastRoom && mask.x > maskAbove && radiusAtShare(share.x) >= leastRadius;
    return wholly ? clear : mixed;
}

void main() {
    if (byParts ? groupIndex() >= mixedCount : firstCell + invocationIndex() >= endCell)
        return;
    uint index = byParts ? mixedCells[groupIndex()] : firstCell + invocationIndex();
    ivec3 cell = cellOfIndex(index);
    uint bit = gl_LocalInvocationID.x;
    uvec2 mine = byParts ? uvec2(bit < 32u, bit >= 32u) << (bit & 31u) : uvec2(~0u);
    uvec2 words = uvec2(openWord(cell, 0u), openWord(cell, 1u));

    if ((uvec2(openWords[words.x], openWords[words.y]) & mine) == uvec2(0))
        return;

    float edge = byParts ? 0.25 * cellEdge : cellEdge;
    uint verdict = judgeBox(cellCorner(cell) + edge * (0.5 + (byParts ? partOfBit(bit) : vec3(0))), edge);
    if (loopsAreCut())
        return;
    if (verdict == shut && mine.x != 0u)
        atomicAnd(openWords[words.x], ~mine.x);
    if (verdict == shut && mine.y != 0u)
        atomicAnd(openWords[words.y], ~mine.y);
    if (verdict == mixed && !byParts)
        mixedCells[atomicAdd(mixedCount, 1u)] = index;
}
