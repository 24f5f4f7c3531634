// Makes the table of one level from that of the level above. A place near the surface gets a brick of its own.
#include "shapes/bake/bake.glsl"

uniform uint parentStart;
uniform uint brickCount; // of all levels above

ivec3 tableSize(int tableLevel) {
    return ((boundLayout().bricks - 1) >> tableLevel) + 1;
}

void main() {
    if (invocationIndex() >= endItem)
        return;
    ivec3 place = indexedPoint(invocationIndex(), tableSize(level));
    uint entry = treeWords[parentStart + mapIndex(place >> 1, tableSize(level + 1))];
    uint centreNode = boundLayout().nodes + (entry >> 5) * brickNodes + mapIndex((place & 1) * 2 + 1, ivec3(5));
    if (int(entry & 31u) == level + 1 && abs(uintBitsToFloat(treeWords[centreNode])) < brickCells * float(1 << level)) {
        uint brick = atomicAdd(counts.first, 1u);
        nextPlaces[brick] = ivec4(place, entry);
        entry = (brickCount + brick) * 32u + uint(level);
    }
    treeWords[levelStart + invocationIndex()] = entry;
}
