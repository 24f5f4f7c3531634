// An octree over a surface. A leaf is a cell with a small disc tangent to the surface; every cell above has a thick
// disc that holds all those below. Thick discs shrink with the square of the cell, so that a search for the nearest
// surface opens only a few cells at each level, however far away it starts.
//
// Cells come in blocks of 8 siblings. A cell's first word is its disc's normal and its offset from the cell's centre,
// or 0 if the cell is empty. Above the leaves a second word holds the address of its children / 8, then 8 bits of
// half the thickness. Offsets and thickness are shares of the cell's edge.
#include "shapes/brick_map.glsl"
#include "shapes/words.glsl"

DEFINE_NODE_READER(treeNodeBox, treeWord)

const int maxSurfaceLevels = 17;

ivec3 childCorner(uint child) {
    return ivec3(child, child >> 1, child >> 2) & 1;
}

struct Disc {
    vec3 normal; // outwards, in a leaf
    float offset;
    float halfThickness;
    float radius;
};

// Lengths are in leaf cells.
Disc unpackDisc(uvec2 words, int level) {
    vec4 plane = unpackSnorm4x8(words.x);
    float edge = float(1 << level);
    return Disc(plane.xyz * inversesqrt(max(dot(plane.xyz, plane.xyz), 1e-9)), plane.w * edge,
                float(words.y & 255u) / 255.0 * edge, level == 0 ? 0.6 : 0.87 * edge + 0.3);
}

uvec2 discWords(uint block, uint child, int level) {
    uint address = block + (level == 0 ? child : 2u * child);
    return uvec2(treeWord(address), level == 0 ? 0u : treeWord(address + 1u));
}

// Bit i is set if the child that is i-th in the order of the search lies within `range`. `fromMiddle` is the point
// relative to the corner that the children share.
uint childrenWithin(vec3 fromMiddle, float edge, float range) {
    vec3 near = max(abs(fromMiddle) - edge, 0.0);
    near *= near;
    vec3 far = fromMiddle * fromMiddle;
    vec4 across = vec4(near.x, far.x, near.x, far.x) + vec4(near.yy, far.yy);
    uvec4 bits = uvec4(lessThan(across + near.z, vec4(range * range))) * uvec4(1, 2, 4, 8) +
                 uvec4(lessThan(across + far.z, vec4(range * range))) * uvec4(16, 32, 64, 128);
    return bits.x + bits.y + bits.z + bits.w;
}

// The distance in cells to the surface, if that is under `limit`, signed by the nearest leaf's normal. It falls short
// by 0.2%, and by up to 2% where much of the surface is almost equally near.
float searchSurface(FieldLayout field, vec3 cells, float limit) {
    uint stack[maxSurfaceLevels]; // for each level: its block's address / 8, then 8 bits for the children left
    int level = field.levels - 1;
    ivec3 parent = ivec3(0);
    uint state = level < 0 ? 0u : 255u;
    float nearest = limit;
    float side = 1.0;
    float kept = 0.998;
    while ((state & 255u) != 0u) {
        float edge = float(1 << level);
        uvec3 nearHalf = uvec3(greaterThan(cells, vec3(2 * parent + 1) * edge));
        uint child = uint(findLSB(state)) ^ (nearHalf.x + 2u * nearHalf.y + 4u * nearHalf.z);
        state &= state - 1u;
        ivec3 cell = 2 * parent + childCorner(child);
        uvec2 words = discWords(field.surface + (state >> 8) * 8u, child, level);
        Disc disc = unpackDisc(words, level);

        vec3 fromCentre = cells - (vec3(cell) + 0.5) * edge;
        float height = dot(fromCentre, disc.normal);
        vec2 beyond = vec2(abs(height - disc.offset) - disc.halfThickness,
                           length(fromCentre - height * disc.normal) - disc.radius);
        float least = max(length(max(beyond, 0.0)), length(max(abs(fromCentre) - 0.5 * edge, 0.0)));
        float range = nearest * kept - 0.02;
        if (words.x != 0u && level == 0 && least < nearest) {
            nearest = least;
            side = height < disc.offset ? -1.0 : 1.0;
        } else if (words.x != 0u && level > 0 && least < range) {
            stack[level--] = state;
            parent = cell;
            state = (words.y & ~255u) | childrenWithin(fromCentre, 0.5 * edge, range);
        }
        while ((state & 255u) == 0u && level + 1 < field.levels) {
            state = stack[++level];
            parent >>= 1;
        }
        kept = max(kept - 1e-5, 0.98);
    }
    return side * nearest * kept;
}

// The signed distance in cells. The map tells the side, except so near the surface that the normal is surer.
float surfaceDistance(FieldLayout field, vec3 cells, NodeBox box) {
    vec2 known = nodeBounds(box);
    float found = searchSurface(field, cells, max(-known.x, known.y) + box.outside + signJump);
    bool mapDecides = max(known.x, -known.y) + abs(found) > 0.8;
    return mapDecides ? (known.x > -known.y ? abs(found) : -abs(found)) : found;
}

// A mesh's map has a margin around it, so all beyond the map is outside. Its origin already allows for `centred`.
vec2 meshShape(Probe at, FieldLayout field, bool centred) {
    vec3 cells = mapCellsOf(field, at.p);
    NodeBox box = treeNodeBox(field, cells);
    if (at.isPoint)
        return vec2(surfaceDistance(field, cells, box) * field.cell);
    vec2 bounds = mapBounds(box, at.reach / field.cell);
    if (box.outside > 0.0)
        bounds.x = 0.97 * length(vec2(max(nodeBounds(box).x, 0.0), box.outside)) - at.reach / field.cell - 0.6;
    return bounds * field.cell;
}

// The depth of a point that is known to be inside a distorted shape, or `wanted` if that is less. The margin covers
// the bulge of the true surface between discs.
float bakedDepth(FieldLayout field, vec3 p, float wanted, float least) {
    const float margin = 0.06;
    vec3 cells = mapCellsOf(field, p);
    vec2 known = mapBounds(treeNodeBox(field, cells), 0.0);
    if (-known.x * field.cell < least)
        return 0.0;
    if ((-known.y - margin) * field.cell >= wanted)
        return wanted;
    return min((abs(searchSurface(field, cells, -known.x)) - margin) * field.cell, wanted);
}

float bakedDistance(FieldLayout field, vec3 p) {
    vec3 cells = mapCellsOf(field, p);
    return surfaceDistance(field, cells, treeNodeBox(field, cells)) * field.cell;
}

float bakedDepthBound(FieldLayout field, Probe at) {
    return -mapBounds(treeNodeBox(field, mapCellsOf(field, at.p)), at.reach / field.cell).x * field.cell;
}
