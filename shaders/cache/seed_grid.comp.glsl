#include "cache/nearest_spheres.glsl"
#include "gpu/cut_loops.glsl"

// The grid's z, x and y: neighbours along z share a cell, and so their loops run equally long.
layout(local_size_x = 4, local_size_y = 16, local_size_z = 2) in;
#include "gpu/invocation.glsl"

layout(std430) writeonly restrict buffer Numbers {
    uvec4 boxNumbers[];
};
uniform ivec3 boxOrigin;
uniform ivec3 boxSize;

void main() {
    ivec3 voxel = ivec3(invocationInBox().yzx) * ivec3(4, 4, 1);
    if (any(greaterThanEqual(voxel, boxSize)))
        return;
    VoxelTile tile = nearestSpheres(boxOrigin + voxel);
    int tilesInRow = (boxSize.x + 3) / 4;
    for (int row = 0; row < 4; ++row)
        if (voxel.y + row < boxSize.y)
            boxNumbers[(voxel.z * boxSize.y + voxel.y + row) * tilesInRow + voxel.x / 4] = tile.numbers[row];
    noteCutLoops();
}
