#include "spheres/hash.hpp"

// Set by useGrid().
uniform vec3 gridExtent;
uniform float voxelEdge;

// In voxel coordinates. A dart is born here, and a cache's pixels can place a sphere nowhere else.
vec3 seedCentre(uint seed) {
    return centreOfHashes(centreHashes(seed), gridExtent);
}

vec3 toWorld(vec3 voxels) {
    precise vec3 world = (voxels - 0.5 * gridExtent) * voxelEdge;
    return world;
}

vec3 toVoxels(vec3 world) {
    return world / voxelEdge + 0.5 * gridExtent;
}

// A unit vector. Four probes along these give a slope.
vec3 tetrahedronCorner(int which) {
    return sqrt(1.0 / 3.0) * (2.0 * vec3(ivec3(9, 10, 12) >> which & 1) - 1.0);
}

// A sphere's own random numbers continue the hash chain. The first draw varies its radius; the rest are the look's.
uint randomChain(uint seed) {
    return centreHashes(seed).z;
}

// In [0, 1).
float nextRandom(inout uint chain) {
    chain = wangHash(chain);
    return float(chain >> 8) * exp2(-24.0);
}
