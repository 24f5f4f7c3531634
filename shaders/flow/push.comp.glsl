// Begins a step: bodies whose claims overlap push each other, the lighter one farther.
#include "flow/pair.glsl"

void push(uint index, vec3 by, float overlap) {
    ivec3 steps = ivec3(by * forceSteps);
    atomicAdd(bodies[index].pushes.x, steps.x);
    atomicAdd(bodies[index].pushes.y, steps.y);
    atomicAdd(bodies[index].pushes.z, steps.z);
    atomicAdd(bodies[index].pushes.w, 1);
    atomicMax(bodies[index].deepest, floatBitsToUint(overlap));
}

void main() {
    if (invocationIndex() >= pairCount)
        return;
    FlowPair pair = pairAt(invocationIndex());
    vec4 earlier = claimOf(pair.earlier), later = claimOf(pair.later);
    float between = distanceBetween(earlier.xyz, later.xyz);
    float size = min(earlier.w, later.w);
    float overlap = min(earlier.w + later.w + pair.apart - between, size);
    if (overlap <= harmless || pair.earlierShare < 0.0)
        return;
    vec3 parting = shortest(earlier.xyz - later.xyz) * (overlap / max(between, 1e-6));
    if (pair.earlierShare > 0.002)
        push(pair.earlier, pair.earlierShare * parting, overlap);
    if (pair.earlierShare < 0.998)
        push(pair.later, (pair.earlierShare - 1.0) * parting, overlap);
}
