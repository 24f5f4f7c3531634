// Gives a block of children to each cell of one level that the surface may cross.
#include "shapes/bake/bake.glsl"
#include "source.glsl"

uniform uint childStart; // relative to the tree

void main() {
    if (invocationIndex() >= endItem)
        return;
    ivec3 cell = itemCell();
    float edge = float(1 << level);
    uint link = 0u;
    if (all(lessThan(vec3(cell) * edge, mapEnd(boundLayout()))) &&
        sourceMayCross(pointOfCells((vec3(cell) + 0.5) * edge), 0.867 * edge * boundLayout().cell)) {
        uint block = atomicAdd(counts.first, 1u);
        nextPlaces[block] = ivec4(cell, 0);
        link = childStart / 8u + block * (level == 1 ? 1u : 2u);
    }
    treeWords[levelStart + 2u * invocationIndex() + 1u] = link << 8;
    noteCutLoops();
}
