// The baseline's grid: each voxel holds the seed and radius of the nearest sphere within one voxel.
layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;
#include "spheres/cell_lists.glsl"
#include "spheres/sphere_set.glsl"

layout(rg32ui) uniform writeonly uimage3D seedGrid;

void main() {
    vec3 centre = vec3(gl_GlobalInvocationID) + 0.5;
    if (any(greaterThan(centre, gridExtent)))
        return;
    float nearest = 1.0;
    Sphere named = Sphere(0u, 0.0);
    uint index;
    for (CellCursor cursor = openCell(cellAt(centre)); nextSphere(cursor, index);) {
        vec4 ball = sphereBall(index);
        if (distance(centre, ball.xyz) - ball.w < nearest) {
            nearest = distance(centre, ball.xyz) - ball.w;
            named = spheres[index];
        }
    }
    imageStore(seedGrid, ivec3(centre), uvec4(named.seed, floatBitsToUint(named.radius), 0, 0));
}
