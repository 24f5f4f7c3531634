// Reads CellLists:
//     uint index;
//     for (CellCursor cursor = openCell(cell); nextSphere(cursor, index);) ...
// Cell c spans cellOrigin + cellEdge * (c .. c + 1), in voxels. A sphere may be listed where it only comes close.

#ifndef CELL_ACCESS
#define CELL_ACCESS readonly
#endif

// 16 words a cell: the count, the first link, a word that is the owner's to use, and the first 13 spheres.
layout(std430) CELL_ACCESS restrict buffer Cells {
    uint cellWords[];
};

// Further spheres, as {sphere, next link}. Link 0 ends a chain, and its first word counts the links asked for.
layout(std430) CELL_ACCESS restrict buffer CellLinks {
    uvec2 cellLinks[];
};

uniform ivec3 cellCount;
uniform float cellOrigin;
uniform float cellEdge;
uniform float cellMargin;

const uint wordsPerCell = 16u;
const uint linkWord = 1u;
const uint spareWord = 2u;
const uint firstSphereWord = 3u;
const uint inlineSpheres = wordsPerCell - firstSphereWord;

uint cellIndex(ivec3 cell) {
    return uint((cell.x * cellCount.y + cell.y) * cellCount.z + cell.z);
}

// The nearest cell, for a point outside them all.
ivec3 cellAt(vec3 point) {
    return ivec3(clamp((point - cellOrigin) / cellEdge, vec3(0), vec3(cellCount - 1)));
}

vec3 cellCorner(ivec3 cell) {
    return cellOrigin + cellEdge * vec3(cell);
}

// Lengths in the grid are this uncertain after rounding.
float cellTolerance() {
    return cellEdge * (1e-3 + 1e-6 * float(max(cellCount.x, max(cellCount.y, cellCount.z))));
}

// Errs towards true.
bool ballTouchesCell(vec3 centre, float radius, ivec3 cell) {
    vec3 corner = cellCorner(cell);
    vec3 outside = max(max(corner - centre, centre - corner - cellEdge), 0.0);
    float reach = radius + cellTolerance();
    return dot(outside, outside) <= reach * reach;
}

uint spheresInCell(ivec3 cell) {
    return cellWords[cellIndex(cell) * wordsPerCell];
}

struct CellCursor {
    uint word;
    uint end;
    uint link;
};

CellCursor openCell(ivec3 cell) {
    uint base = cellIndex(cell) * wordsPerCell;
    uint first = base + firstSphereWord;
    return CellCursor(first, first + min(cellWords[base], inlineSpheres), cellWords[base + linkWord]);
}

bool nextSphere(inout CellCursor cursor, out uint index) {
    index = 0u;
    if (cursor.word < cursor.end) {
        index = cellWords[cursor.word++];
        return true;
    }
    if (cursor.link == 0u)
        return false;
    uvec2 link = cellLinks[cursor.link];
    index = link.x;
    cursor.link = link.y;
    return true;
}
