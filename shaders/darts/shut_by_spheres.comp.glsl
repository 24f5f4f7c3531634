// Shuts the parts of a cell that its spheres, or the block's walls, leave too little room in.
layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"

#define OPEN_ACCESS
#include "darts/room.glsl"

#include "darts/open_parts.glsl"

layout(std430) writeonly buffer AnyOpen {
    bool anyOpen;
};

uniform uint firstCell;
uniform uint endCell;

// Also cut each open part 4 x 4 x 4 again, and shut it if several spheres between them cover all the pieces.
uniform bool finely;

// The middles of a box's four pieces along one axis.
vec4 middles(float corner, float piece) {
    return corner + piece * vec4(0.5, 1.5, 2.5, 3.5);
}

uint bitsOf(bvec4 flags, uint spacing) {
    uvec4 bits = mix(uvec4(0), uvec4(1) << uvec4(0, 1, 2, 3) * spacing, flags);
    return bits.x | bits.y | bits.z | bits.w;
}

// The pieces that are not wholly inside a ball.
uvec2 outsideBall(vec3 corner, float piece, vec3 centre, float radius) {
    vec3 offset = corner - centre;
    float halfPiece = 0.5 * piece + partTolerance();
    vec4 x = abs(middles(offset.x, piece)) + halfPiece;
    vec4 y = abs(middles(offset.y, piece)) + halfPiece;
    vec4 z = abs(middles(offset.z, piece)) + halfPiece;
    x = radius * radius - x * x;
    y *= y;
    z *= z;
    uvec2 outside = uvec2(0);
    for (int row = 0; row < 16; ++row)
        outside[row >> 3] |= bitsOf(greaterThan(z, vec4(x[row >> 2] - y[row & 3])), 1u) << 4 * (row & 7);
    return outside;
}

// The pieces that reach far enough from every wall.
uvec2 clearOfWalls(vec3 corner, float piece, float leastRoom) {
    vec3 offset = corner - 0.5 * gridExtent;
    vec3 limit = halfBlock - leastRoom + 0.5 * piece + partTolerance();
    bvec4 x = lessThanEqual(abs(middles(offset.x, piece)), vec4(limit.x));
    uint y = bitsOf(lessThanEqual(abs(middles(offset.y, piece)), vec4(limit.y)), 4u);
    uint z = bitsOf(lessThanEqual(abs(middles(offset.z, piece)), vec4(limit.z)), 1u);
    uvec4 planes = uvec4(x) * (y * z);
    return planes.xz | planes.yw << 16;
}

uvec2 openPieces(ivec3 cell, vec3 corner, float piece, uvec2 open) {
    float leastRoom = leastRadius / roomFraction;
    open &= clearOfWalls(corner, piece, leastRoom);
    uint index;
    for (CellCursor cursor = openCell(cell); open != uvec2(0) && nextSphere(cursor, index);) {
        vec4 ball = sphereBall(index);
        open &= outsideBall(corner, piece, copyNear(ball.xyz, corner), ball.w + gap + leastRoom);
    }
    return open;
}

void main() {
    uint index = firstCell + invocationIndex();
    if (index >= endCell)
        return;
    ivec3 cell = cellOfIndex(index);
    uvec2 open = uvec2(openWords[openWord(cell, 0u)], openWords[openWord(cell, 1u)]);
    if (open == uvec2(0))
        return;

    float part = 0.25 * cellEdge;
    open = openPieces(cell, cellCorner(cell), part, open);
    for (uvec2 left = finely ? open : uvec2(0); left != uvec2(0);) {
        uint bit = uint(left.x != 0u ? findLSB(left.x) : 32 + findLSB(left.y));
        uvec2 only = uvec2(bit < 32u, bit >= 32u) << (bit & 31u);
        left &= ~only;
        if (openPieces(cell, cellCorner(cell) + part * partOfBit(bit), 0.25 * part, uvec2(~0u)) == uvec2(0))
            open &= ~only;
    }
    openWords[openWord(cell, 0u)] = open.x;
    openWords[openWord(cell, 1u)] = open.y;
    if (open != uvec2(0))
        anyOpen = true;
}
