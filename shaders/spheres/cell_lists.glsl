// Reads CellLists:
//     uint index;
//     for (CellCursor cursor = openCell(cell); nextSphere(cursor, index);) ...
// Cell c spans cellOrigin + cellEdge * (c .. c + 1), in voxels. A sphere may be listed where it only comes close.
#include "spheres/records.hpp"
#include "spheres/wrap.glsl"

#ifndef CELL_ACCESS
#define CELL_ACCESS readonly
#endif

layout(std430) CELL_ACCESS buffer Cells {
    uint cellWords[];
};

layout(std430) readonly buffer CellQuads {
    uvec4 cellQuads[];
};

// Further spheres, as {sphere, next link}. Link 0 ends a chain, and its first word counts the links asked for.
layout(std430) CELL_ACCESS restrict buffer CellLinks {
    uvec2 cellLinks[];
};

uniform ivec3 cellCount;
uniform vec3 cellOrigin;
uniform float cellEdge;
uniform float cellsPerVoxel;
uniform float cellTolerance; // how uncertain lengths in the grid are after rounding
uniform float cellMargin;

uint cellIndex(ivec3 cell) {
    return uint((cell.x * cellCount.y + cell.y) * cellCount.z + cell.z);
}

// The nearest cell, for a point outside them all.
ivec3 cellAt(vec3 point) {
    precise vec3 inCells = (point - cellOrigin) * cellsPerVoxel;
    return ivec3(clamp(inCells, vec3(0), vec3(cellCount - 1)));
}

vec3 cellCorner(ivec3 cell) {
    return cellOrigin + cellEdge * vec3(cell);
}

// Errs towards true, and alike in every shader.
bool ballTouchesCell(vec3 centre, float radius, ivec3 cell) {
    precise vec3 corner = cellOrigin + cellEdge * vec3(cell);
    precise vec3 offset = copyNear(centre, corner + 0.5 * cellEdge) - corner;
    precise vec3 outside = max(max(-offset, offset - cellEdge), 0.0);
    precise float reach = radius + cellTolerance;
    precise float excess = outside.x * outside.x + outside.y * outside.y + outside.z * outside.z - reach * reach;
    return excess <= 0.0;
}

// llvmpipe reads a buffer lane by lane, behind branches that it mispredicts, and a texture all at once.
uniform usamplerBuffer cellTexels;
uniform usamplerBuffer quadTexels;
uniform usamplerBuffer linkTexels;

uint cellWord(uint index) {
    return SOFTWARE_GL ? texelFetch(cellTexels, int(index)).x : cellWords[index];
}

uvec4 cellQuad(uint index) {
    return SOFTWARE_GL ? texelFetch(quadTexels, int(index)) : cellQuads[index];
}

uvec2 cellLink(uint index) {
    return SOFTWARE_GL ? texelFetch(linkTexels, int(index)).xy : cellLinks[index];
}

uint spheresInCell(ivec3 cell) {
    return cellWord(cellIndex(cell) * wordsPerCell);
}

struct CellCursor {
    uint word;
    uint end;
    uint link;
};

CellCursor openCell(ivec3 cell) {
    uint base = cellIndex(cell) * wordsPerCell;
    uint first = base + firstSphereWord;
    return CellCursor(first, first + min(cellWord(base), inlineSpheres), cellWord(base + linkWord));
}

bool nextSphere(inout CellCursor cursor, out uint index) {
    index = 0u;
    if (cursor.word < cursor.end) {
        index = cellWord(cursor.word++);
        return true;
    }
    if (cursor.link == 0u)
        return false;
    uvec2 link = cellLink(cursor.link);
    index = link.x;
    cursor.link = link.y;
    return true;
}
