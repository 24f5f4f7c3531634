// Builds the map in four runs: the first marks the occupied cells, and each later one grows the boxes along one axis.
layout(local_size_x = 8, local_size_y = 4, local_size_z = 2) in;
#include "gpu/cut_loops.glsl"
#include "gpu/invocation.glsl"
#include "render/empty_map.glsl"
#include "spheres/cell_lists.glsl"

uniform usampler3D narrower;
layout(r8ui) uniform writeonly uimage3D wider;
uniform ivec3 axis; // all 0 for the first run
uniform int largestBox;
uniform uint shownCount;

uint mark(ivec3 cell) {
    uint index;
    for (CellCursor cursor = openCell(cell); nextSphere(cursor, index);)
        if (index < shownCount)
            return occupiedBit | min(spheresInCell(cell), occupiedBit - 1u);
    return uint(largestBox);
}

// -1 if occupied. Past the grid's edge the outermost cells repeat, as they do for rays.
int boxAt(ivec3 cell) {
    uint state = texelFetch(narrower, clamp(cell, ivec3(0), cellCount - 1), 0).r;
    return state >= occupiedBit ? -1 : int(state);
}

uint grow(ivec3 cell) {
    int box = boxAt(cell);
    for (int away = 1; away <= box; ++away)
        box = min(box, max(away - 1, min(boxAt(cell + away * axis), boxAt(cell - away * axis))));
    return box < 0 ? texelFetch(narrower, cell, 0).r : uint(box);
}

void main() {
    ivec3 cell = ivec3(invocationInBox());
    if (all(lessThan(cell, cellCount)))
        imageStore(wider, cell, uvec4(axis == ivec3(0) ? mark(cell) : grow(cell)));
    noteCutLoops();
}
