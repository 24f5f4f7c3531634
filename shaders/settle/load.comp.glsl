// Makes bodies of a set's spheres. The first run grows them to their full size. Once they are filed, the second takes a
// brick of cells in each invocation and copies its bodies side by side, so that neighbours share cache lines from then
// on.
#include "settle/bodies.glsl"
#include "settle/levels.glsl"

#include "darts/shrink.glsl"
#include "settle/origins.glsl"
#include "spheres/sphere_set.glsl"

layout(std430) restrict buffer Sorted {
    uint sortedCount;
};

uniform int run;
uniform uint nextBodies;
uniform float maxRadius; // as thrown
uniform vec2 fullRadii;

const int brickEdge = 4; // in cells

// Rounding must not move the ends of the range: equal spheres stay exactly as given.
float grownRadius(uint index) {
    float thrown = sphereBall(index).w;
    return thrown >= maxRadius ? fullRadii.y : clamp(fullRadius(thrown), fullRadii.x, fullRadii.y);
}

void grow(uint index) {
    vec4 ball = sphereBall(index);
    float size = index < pinCount ? ball.w + halfGap : scale * (grownRadius(index) + halfGap);
    vec4 body = vec4(index < pinCount ? ball.xyz : heldInBlock(ball.xyz, size), size);
    bodies[currentBodies + index] = bodies[nextBodies + index] = body;
}

ivec3 indexedCell(uint index, ivec3 count) {
    return ivec3(index, index / uint(count.x), index / uint(count.x * count.y)) % count;
}

// The brick begins at `low`, in a grid of `count` cells.
void sortBrick(ivec3 low, ivec3 count, uint firstCell) {
    ivec3 size = min(count - low, brickEdge);
    uint bodiesHere = 0u;
    for (uint place = 0u; place < cellsIn(size); ++place) {
        uint cell = firstCell + cellIndex(low + indexedCell(place, size), count);
        for (uint link = heads[cell]; link != 0u; link = links[link - 1u])
            bodiesHere += uint(link > pinCount);
    }
    uint next = bodiesHere > 0u ? pinCount + atomicAdd(sortedCount, bodiesHere) : 0u;
    for (uint place = 0u; place < cellsIn(size); ++place) {
        uint cell = firstCell + cellIndex(low + indexedCell(place, size), count);
        for (uint link = atomicExchange(heads[cell], 0u); link != 0u; link = links[link - 1u])
            if (link > pinCount) {
                uint index = link - 1u;
                origins[next] = Origin(index - pinCount, sphereTags[index].seed, grownRadius(index), 0.0);
                bodies[nextBodies + next++] = bodyAt(index);
            }
    }
}

void main() {
    uint index = invocationIndex();
    if (run == LoadRun::Grow && index < bodyCount)
        grow(index);
    uint firstCell = 0u;
    for (int level = 0; level < levelCount && run == LoadRun::Sort; ++level) {
        ivec3 count = ivec3(levels[level].xyz);
        ivec3 bricks = (count + brickEdge - 1) / brickEdge;
        if (index < cellsIn(bricks))
            sortBrick(brickEdge * indexedCell(index, bricks), count, firstCell);
        firstCell += cellsIn(count);
    }
}
