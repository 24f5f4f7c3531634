// Lets a team walk the cells around a ball, and list a sphere in them.
#define CELL_ACCESS
#include "gpu/team_queue.glsl"
#include "spheres/cell_lists.glsl"

#ifndef MAY_REACH_CELL
#define MAY_REACH_CELL(index, ball, cell) true
#endif

uniform uint linkCapacity;

void enqueueBall(uint item, float radius) {
    enqueue(item, 2.0 * radius * cellsPerVoxel);
}

BoxWalk walkCells(Team team, vec3 centre, float radius) {
    precise vec3 low = centre - (radius + cellTolerance);
    precise vec3 high = centre + (radius + cellTolerance);
    ivec3 first = cellAt(copyInBlock(low));
    ivec3 laps = ivec3(lapsIn(high - 0.5 * gridExtent) - lapsIn(low - 0.5 * gridExtent));
    ivec3 last = cellAt(copyInBlock(high)) + laps * cellCount;
    return walkBox(team, first, WRAPS ? min(last, first + cellCount - 1) : last);
}

// A walk goes on across a seam, and meets no cell twice.
ivec3 cellOf(BoxWalk walk) {
    return WRAPS ? walk.at - cellCount * ivec3(greaterThanEqual(walk.at, cellCount)) : walk.at;
}

// When the links run out the host sees their count, makes more and lists everything again.
void listInCell(ivec3 cell, uint sphere) {
    uint base = cellIndex(cell) * wordsPerCell;
    uint place = atomicAdd(cellWords[base], 1u);
    if (place < inlineSpheres) {
        cellWords[base + firstSphereWord + place] = sphere;
        return;
    }
    uint link = atomicAdd(cellLinks[0].x, 1u) + 1u;
    if (link < linkCapacity)
        cellLinks[link] = uvec2(sphere, atomicExchange(cellWords[base + linkWord], link));
}

void listBall(Team team, vec4 ball, uint sphere) {
    float reach = ball.w + cellMargin;
    for (BoxWalk walk = walkCells(team, ball.xyz, reach); walk.more; advance(walk))
        if (ballTouchesCell(ball.xyz, reach, cellOf(walk)) && MAY_REACH_CELL(sphere, ball, cellOf(walk)))
            listInCell(cellOf(walk), sphere);
}
