#include "spheres/cell_lists.glsl"
#include "spheres/sphere_set.glsl"

// The cell lists' margin must be at least this, less half a voxel.
uniform float reach;
uniform uint namedCount; // later spheres count as absent

// What a tile of 4 x 4 x 1 voxels names, one row in each element: 1 + a sphere's index, or 0. A tile shares the cost of
// fetching each sphere among its voxels.
struct VoxelTile {
    uvec4 numbers[4];
    vec4 distances[4];
};

// Distances count from the surface, inwards too. That changes nothing unless spheres overlap, and then a sphere that is
// buried in another keeps its voxels.
void offerSphere(inout uvec4 numbers, inout vec4 distances, vec4 squaredToCentre, float radius, uint number) {
    vec4 outside = sqrt(squaredToCentre) - radius;
    vec4 offered = mix(abs(outside), vec4(1e30), greaterThan(outside, vec4(reach)));
    // Lists are in no set order, so the number settles ties.
    bvec4 wins = mix(lessThan(offered, distances), lessThan(uvec4(number), numbers), equal(offered, distances));
    numbers = mix(numbers, uvec4(number), wins);
    distances = min(distances, offered);
}

// The tile must lie in one cell.
VoxelTile nearestSpheres(ivec3 firstVoxel) {
    VoxelTile tile;
    for (int row = 0; row < 4; ++row) {
        tile.numbers[row] = uvec4(0);
        tile.distances[row] = vec4(1e30);
    }
    vec3 firstCentre = vec3(firstVoxel) + 0.5;
    uint index;
    for (CellCursor cursor = openCell(cellAt(firstCentre)); nextSphere(cursor, index);) {
        if (index >= namedCount)
            continue;
        vec4 ball = sphereBall(index);
        vec3 apart = firstCentre - ball.xyz;
        vec4 alongX = apart.x + vec4(0, 1, 2, 3);
        vec4 alongY = apart.y + vec4(0, 1, 2, 3);
        vec4 squaredX = alongX * alongX;
        vec4 squaredYZ = alongY * alongY + apart.z * apart.z;
        for (int row = 0; row < 4; ++row)
            offerSphere(tile.numbers[row], tile.distances[row], squaredX + squaredYZ[row], ball.w, index + 1u);
    }
    return tile;
}
