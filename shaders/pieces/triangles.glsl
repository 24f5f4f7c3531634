// Rays against a piece's triangles, in its own frame.
#include "pieces/kinds.glsl"

uniform usamplerBuffer pieceBoxes;
uniform usamplerBuffer pieceCorners;

const uint noTriangle = 0xffffffffu;

mat3 cornersOf(uint triangle) {
    return mat3(uintBitsToFloat(texelFetch(pieceCorners, int(3u * triangle)).xyz),
                uintBitsToFloat(texelFetch(pieceCorners, int(3u * triangle + 1u)).xyz),
                uintBitsToFloat(texelFetch(pieceCorners, int(3u * triangle + 2u)).xyz));
}

vec3 normalAtCorner(uint triangle, uint corner) {
    int bits = int(texelFetch(pieceCorners, int(3u * triangle + corner)).w);
    return vec3(ivec3(bits) << ivec3(22, 12, 2) >> 22) / 511.0;
}

struct TriangleHit {
    uint triangle;
    float along;
    bool isFromInside;
};

// Where the ray enters the box, or far away. Its stretch is widened for rounding.
float reachBox(int box, vec3 origin, vec3 perUnit, vec2 stretch, out uint holds) {
    uvec4 low = texelFetch(pieceBoxes, 2 * box);
    vec3 toLow = (uintBitsToFloat(low.xyz) - 1e-5 - origin) * perUnit;
    vec3 toHigh = (uintBitsToFloat(texelFetch(pieceBoxes, 2 * box + 1).xyz) + 1e-5 - origin) * perUnit;
    vec3 entries = min(toLow, toHigh), exits = max(toLow, toHigh);
    float entry = max(max(entries.x, entries.y), max(entries.z, stretch.x));
    holds = low.w;
    return entry <= min(min(exits.x, exits.y), min(exits.z, stretch.y)) ? entry : 1e30;
}

// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997. Triangles overlap by a hair, so that no
// ray slips between two.
void meetTriangle(uint triangle, vec3 origin, vec3 direction, vec2 from, inout TriangleHit hit) {
    mat3 corners = cornersOf(triangle);
    vec3 first = corners[1] - corners[0], second = corners[2] - corners[0], offset = origin - corners[0];
    vec3 across = cross(direction, second), aside = cross(offset, first);
    float facing = dot(first, across);
    vec3 found = vec3(dot(offset, across), dot(direction, aside), dot(second, aside)) / facing;
    bool isWithin = min(min(found.x, found.y), 1.0 - found.x - found.y) > -1e-4;
    if (all(bvec4(isWithin, abs(facing) > 1e-14, found.z >= (facing > 0.0 ? from.x : from.y), found.z < hit.along)))
        hit = TriangleHit(triangle, found.z, facing < 0.0);
}

// The nearest triangle short of `end`. The fronts of triangles count from `from.x` on, and their backs from `from.y`.
TriangleHit castAtPiece(uint kind, vec3 origin, vec3 direction, vec2 from, float end, bool anyWillDo) {
    ivec2 starts = ivec2(kindPart(kind, KindPart::Starts).xy);
    vec3 perUnit = (2.0 * step(0.0, direction) - 1.0) / max(abs(direction), 1e-20);
    TriangleHit hit = TriangleHit(noTriangle, end, false);
    uint stack[deepestBox];
    int depth = 0;
    const uint done = 7u;
    float start = min(from.x, from.y);
    uint holds;
    if (reachBox(starts.x, origin, perUnit, vec2(start, end), holds) > end)
        holds = done;
    while (holds != done) {
        while (holds % 8u == 0u) {
            uvec2 held;
            int first = starts.x + int(holds / 8u);
            vec2 entries = vec2(reachBox(first, origin, perUnit, vec2(start, hit.along), held.x),
                                reachBox(first + 1, origin, perUnit, vec2(start, hit.along), held.y));
            held = entries.y < entries.x ? held.yx : held;
            if (max(entries.x, entries.y) < 1e30)
                stack[depth++] = held.y;
            holds = min(entries.x, entries.y) < 1e30 ? held.x : depth > 0 ? stack[--depth] : done;
        }
        if (holds != done) {
            uint first = uint(starts.y) + holds / 8u;
            meetTriangle(first, origin, direction, from, hit);
            meetTriangle(first + holds % 8u - 1u, origin, direction, from, hit);
            holds = depth > 0 && !(anyWillDo && hit.triangle != noTriangle) ? stack[--depth] : done;
        }
    }
    return hit;
}
