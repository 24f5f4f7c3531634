// The distance, in cells, from each cell's centre to the part of the container that is within the block.
layout(local_size_x = 64) in;
#include "gpu/cut_loops.glsl"
#include "render/vessel_cells.glsl"
#include "shape_tree"

layout(r32f) uniform writeonly image3D distances;
uniform float fieldCell;
uniform vec3 blockSize;
uniform float exactWithin; // of the surface; farther off, a bound will do

float toContainer(vec3 point) {
#if !SHAPED
    return -1e30;
#elif DISTORTED
    return vesselShapeDistance(point);
#else
    vec2 bounds = vesselShapeRange(point, 0.0); // a mesh's cost far less than its distance
    if (bounds.x > exactWithin || bounds.y < -exactWithin)
        return bounds.x > 0.0 ? bounds.x : bounds.y;
    return vesselShape(point);
#endif
}

void main() {
    ivec3 cell;
    if (!cellOfInvocation(cell))
        return;
    vec3 point = (vec3(cell) + 0.5 - 0.5 * vec3(fieldCells)) * fieldCell;
    vec3 beyond = abs(point) - 0.5 * blockSize;
    float toBlock = length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
    imageStore(distances, cell, vec4(min(max(toContainer(point), toBlock) / fieldCell, 1e4)));
    noteCutLoops();
}
