// Lists the pairs of bodies that may meet, each way round, and the bodies that may meet the block.
#include "rigid/meeting.glsl"

#include "gpu/cut_loops.glsl"
#include "gpu/listing.glsl"
#include "settle/levels.glsl"

layout(std430) restrict writeonly buffer Pairs {
    uvec2 pairs[];
};
uniform float pairReach; // with the gap and the clearances
uniform bool isExact;

void list(uint first, uint second) {
    uint place = atomicAdd(listedCount, 1u);
    if (place < listRoom)
        pairs[place] = uvec2(first, second);
}

void main() {
    uint index = invocationIndex();
    if (index >= bodyCount)
        return;
    vec4 ball = ballOf(index);
    if (index >= fixedCount && blockRoom(ball.xyz - 0.5 * gridExtent) < ball.w + pairReach)
        list(index, theBlock);
    bool isBall = bodyTexel(index, 2).w == noPiece;
    int own = levelOf(ball.w);
    uint firstCell = 0u;
    for (int level = 0; level < levelCount; firstCell += cellsIn(ivec3(levels[level++].xyz))) {
        if (level < own + int(index < fixedCount) || levels[level].x == 0.0)
            continue;
        LevelWalk walk = walkLevel(ball.xyz, ball.w + levels[level].w + pairReach, levels[level], firstCell);
        do {
            uint other = stepLevel(walk) - 1u;
            if (other == ~0u || (level == own ? other >= index : max(index, other) < fixedCount))
                continue;
            vec4 others = ballOf(other);
            if (length(shortest(ball.xyz - others.xyz)) > ball.w + others.w + pairReach)
                continue;
            list(index, other);
            if (isExact || !isBall || ball.w > smallSphere * others.w)
                list(other, index);
        } while (goesOn(walk));
    }
    noteCutLoops();
}
