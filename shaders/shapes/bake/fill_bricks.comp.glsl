// Measures the nodes of one level's bricks. A place holds the brick's position and its parent's table entry.
#include "shapes/bake/bake.glsl"
#include "source.glsl"

uniform bool hasParents;

void main() {
    if (invocationIndex() >= endItem)
        return;
    FieldLayout field = boundLayout();
    ivec4 brick = places[invocationIndex() / brickNodes];
    ivec3 node = 4 * brick.xyz + indexedPoint(invocationIndex() % brickNodes, ivec3(5));
    vec3 cells = min(vec3(node << (level + 1)), mapEnd(field));

    // What the parent knows shortens the search, and mostly tells the side.
    vec3 withinBrick = min(cells, vec3((brick.xyz + 1) << (level + 3)) - 0.01);
    uint first;
    NodeBox box = placeNodeBox(field, withinBrick, uint(brick.w), first);
    box.back = READ_NODES(treeWord, first);
    box.front = READ_NODES(treeWord, first + 25u);
    float farthest = 2.0 * length(mapEnd(field));
    vec2 known = hasParents ? nodeBounds(box) : vec2(-farthest, farthest);

    float found = abs(searchSurface(field, cells, min(max(-known.x, known.y) + signJump, farthest)));
    float value = known.x + known.y;
    if (field.levels == 0 || max(known.x, -known.y) + found < 1.5)
        value = clamp(sourceValue(pointOfCells(cells)) / field.cell, -1e9, 1e9);
    treeWords[levelStart + invocationIndex()] = floatBitsToUint(field.levels == 0 ? value
                                                                : value < 0.0     ? -found
                                                                                  : found);
    noteCutLoops();
}
