// Signed distances in bricks of 5 x 5 x 5 nodes. A brick of level 0 spans 8 cells, and each level doubles that. The
// table has a word for each 8 cells of space: the finest brick that covers them, times 32, plus its level.
#include "shapes/probe.glsl"

const float brickCells = 8.0;

// The eight nodes around a point. Lengths are in cells.
struct NodeBox {
    vec4 back; // the nodes of lower z, x first
    vec4 front;
    vec3 fromLow;
    vec3 toHigh;
    float outside; // how far the point lies outside the map; the rest is about the nearest point inside
    int level;
};

vec3 mapCellsOf(FieldLayout field, vec3 p) {
    return (p - field.origin) / field.cell;
}

vec3 mapEnd(FieldLayout field) {
    return vec3(field.bricks) * brickCells;
}

vec3 heldInMap(FieldLayout field, vec3 cells) {
    return clamp(cells, vec3(0), mapEnd(field) - 0.01);
}

uint mapIndex(ivec3 at, ivec3 size) {
    return uint((at.z * size.y + at.y) * size.x + at.x);
}

ivec3 indexedPoint(uint index, ivec3 size) {
    return ivec3(index, index / uint(size.x), index / uint(size.x * size.y)) % size;
}

uint tableAddress(FieldLayout field, vec3 cells) {
    return field.table + mapIndex(ivec3(heldInMap(field, cells) / brickCells), field.bricks);
}

// All but the nodes' values; `first` is the address of the lowest. Nodes past the map's end lie on it.
NodeBox placeNodeBox(FieldLayout field, vec3 cells, uint entry, out uint first) {
    vec3 held = heldInMap(field, cells);
    int level = int(entry & 31u);
    ivec3 node = ivec3(held) >> (level + 1);
    first = field.nodes + (entry >> 5) * brickNodes + mapIndex(node & 3, ivec3(5));
    vec3 high = min(vec3((node + 1) << (level + 1)), mapEnd(field));
    return NodeBox(vec4(0), vec4(0), held - vec3(node << (level + 1)), high - held, distance(cells, held), level);
}

// `word` reads a buffer, which GLSL cannot pass to a function.
#define READ_NODES(word, at) uintBitsToFloat(uvec4(word(at), word(at + 1u), word(at + 5u), word(at + 6u)))
#define DEFINE_NODE_READER(name, word)                                                                                 \
    NodeBox name(FieldLayout field, vec3 cells) {                                                                      \
        uint first;                                                                                                    \
        NodeBox box = placeNodeBox(field, cells, word(tableAddress(field, cells)), first);                             \
        box.back = READ_NODES(word, first);                                                                            \
        box.front = READ_NODES(word, first + 25u);                                                                     \
        return box;                                                                                                    \
    }

float interpolatedDistance(NodeBox box) {
    vec3 share = box.fromLow / (box.fromLow + box.toHigh);
    vec4 square = mix(box.back, box.front, share.z);
    vec2 line = mix(square.xy, square.zw, share.y);
    return mix(line.x, line.y, share.x);
}

// A node's value may be too near 0 by this share.
const float nodeShortfall = 0.03;

// The least that four nodes allow the distance to be, `away` from them.
float leastFromNodes(vec4 values, vec4 away) {
    vec4 least = min(values, values * (1.0 + nodeShortfall)) - max(values, 0.0) * nodeShortfall - away;
    return max(max(least.x, least.y), max(least.z, least.w));
}

// Bounds the distance at the point, as it changes no faster than the point moves.
vec2 nodeBounds(NodeBox box) {
    vec3 low = box.fromLow * box.fromLow;
    vec3 high = box.toHigh * box.toHigh;
    vec4 across = vec4(low.x, high.x, low.x, high.x) + vec4(low.yy, high.yy);
    vec4 toBack = sqrt(across + low.z);
    vec4 toFront = sqrt(across + high.z);
    return vec2(max(leastFromNodes(box.back, toBack), leastFromNodes(box.front, toFront)),
                -max(leastFromNodes(-box.back, toBack), leastFromNodes(-box.front, toFront)));
}

// The surface's patches do not meet exactly, so the distance may jump by this much where it changes sign.
const float signJump = 0.5;

// Bounds the distance within `reach` of the point.
vec2 mapBounds(NodeBox box, float reach) {
    vec2 bounds = nodeBounds(box) + vec2(-1, 1) * (reach + box.outside + 0.1);
    return bounds + signJump * vec2(bounds.x < 0.0 ? -1 : 0, bounds.y > 0.0 ? 1 : 0);
}
