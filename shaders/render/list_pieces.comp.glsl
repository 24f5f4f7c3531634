#define MAY_REACH_CELL mayReachCell
#define CELL_ACCESS
#include "spheres/cell_lists.glsl"

// Lets a cell list only the pieces whose own shape comes near it. The outermost cells stand for all beyond them too.
#include "pieces/poses.glsl"

bool mayReachCell(uint index, vec4 ball, ivec3 cell) {
    float doubt;
    bool isOutermost = any(equal(cell, ivec3(0))) || any(equal(cell, cellCount - 1));
    return distanceFromPiece(index, ball, cellCorner(cell) + 0.5 * cellEdge, doubt) < 0.87 * cellEdge + doubt ||
           isOutermost;
}

#include "spheres/list_spheres.comp.glsl"
