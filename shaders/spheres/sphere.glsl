#include "spheres/hash.glsl"

// The radius is in voxels.
struct Sphere {
    uint seed;
    float radius;
};

// Set by useGrid().
uniform vec3 gridExtent;
uniform float voxelEdge;

const float gridBorder = 5.0;

// Rounds the same way in every shader, which keeps packings bit-identical.
vec3 centreOfHashes(uvec3 hashes) {
    precise vec3 centre = gridBorder + vec3(hashes) * ((gridExtent - 2.0 * gridBorder) * exp2(-32.0));
    return centre;
}

// In voxel coordinates.
vec3 seedCentre(uint seed) {
    return centreOfHashes(centreHashes(seed));
}

vec3 toWorld(vec3 voxels) {
    precise vec3 world = (voxels - 0.5 * gridExtent) * voxelEdge;
    return world;
}

vec3 toVoxels(vec3 world) {
    return world / voxelEdge + 0.5 * gridExtent;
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
