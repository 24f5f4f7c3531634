// Gives each cell's distance a normal, by Sobel's filter, which smooths away a mesh's facets. Finds the surface's box.
layout(local_size_x = 64) in;
#include "render/records.hpp"
#include "render/vessel_cells.glsl"

uniform sampler3D distances;
layout(rgba16f) uniform writeonly image3D field;

// The least x, y and z, then the greatest, negated; in the fixed point of Extremes.
layout(std430) buffer VesselExtremes {
    int least[6];
};

void main() {
    ivec3 cell;
    if (!cellOfInvocation(cell))
        return;
    vec3 slope = vec3(0, 1e-9, 0);
    for (int tap = 0; tap < 27; ++tap) {
        ivec3 offset = ivec3(tap, tap / 3, tap / 9) % 3 - 1;
        vec3 weights = 2.0 - abs(vec3(offset));
        float there = texelFetch(distances, clamp(cell + offset, ivec3(0), fieldCells - 1), 0).r;
        slope += vec3(offset) * (weights.x * weights.y * weights.z * there);
    }
    vec3 normal = normalize(slope);
    float away = texelFetch(distances, cell, 0).r;
    imageStore(field, cell, vec4(normal, away));
    if (away < -1.5 || away > 0.0)
        return;
    ivec3 foot = ivec3(round((vec3(cell) + 0.5 - away * normal) * extremeStepsPerVoxel));
    for (int axis = 0; axis < 3; ++axis) {
        atomicMin(least[axis], foot[axis]);
        atomicMin(least[3 + axis], -foot[axis]);
    }
}
