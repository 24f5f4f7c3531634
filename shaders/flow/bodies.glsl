// The spheres that flow, pins first, in voxels.
layout(local_size_x = 64) in;
#include "flow/records.hpp"
#include "gpu/invocation.glsl"
#include "spheres/records.hpp"
#include "spheres/wrap.glsl"

layout(std430) restrict buffer FlowBodies {
    FlowBody bodies[];
};

// Two for each body. First its centre and the radius that it claims, and pushes others out of. Then where it began the
// tick, and its halo: bodies whose halos are apart cannot meet in it. One that is gone has a negative halo.
layout(std430) buffer FlowPlaces {
    vec4 places[];
};
uniform samplerBuffer placeTexels;

layout(std140) uniform FlowWays {
    FlowWay ways[maxLayers];
};

uniform uint bodyCount;

const float forceSteps = 16384.0; // to a voxel
const float nearnessSteps = 256.0;

// A body that is younger than this is still making room for itself.
const uint youth = 12u;

// A tight sphere lands in a hole of this share of its size, as a jam that has gone slack has no larger ones.
const float tightHole = 0.45;

// A newcomer displaces only what is under this share of it. To replace a sphere by its like would be mere flicker.
const float displacedShare = 0.65;

vec4 placeAt(uint at) {
    return SOFTWARE_GL ? texelFetch(placeTexels, int(at)) : places[at];
}

vec4 claimOf(uint body) {
    return placeAt(2u * body);
}

vec4 haloOf(uint body) {
    return placeAt(2u * body + 1u);
}

float distanceBetween(vec3 first, vec3 second) {
    precise vec3 apart = shortest(first - second);
    precise float between = sqrt(apart.x * apart.x + apart.y * apart.y + apart.z * apart.z);
    return between;
}

// Keeps the order of floats of either sign, for atomicMin.
uint toOrdered(float value) {
    uint bits = floatBitsToUint(value);
    return bits ^ (bits >> 31 != 0u ? ~0u : 1u << 31);
}

float fromOrdered(uint bits) {
    return uintBitsToFloat(bits ^ (bits >> 31 != 0u ? 1u << 31 : ~0u));
}

float roomInBlock(vec3 centre, FlowWay way) {
    vec3 room = way.halfBlock - abs(centre - 0.5 * gridExtent);
    return min(room.x, min(room.y, room.z));
}

// How far a centre may be from the middle of the block.
vec3 playInBlock(float radius, FlowWay way) {
    return max(way.halfBlock - radius, 0.0) * vec3(1, 1, way.isFlat == 0u);
}

// One of a seed's own numbers in 0..1, apart from those of its radius and its look.
float chanceOf(uint seed, uint which) {
    uint chain = wangHash(seed) + 0x9e3779b9u * (which + 1u);
    return nextRandom(chain);
}

bool isFixed(int life) {
    return life == Life::Pin || life == Life::Homing;
}
