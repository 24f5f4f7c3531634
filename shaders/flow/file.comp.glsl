// Files each body in its cell, and forgets what its pairs found in the last frame.
#include "flow/bodies.glsl"
#include "settle/levels.glsl"

void main() {
    uint index = invocationIndex();
    if (index >= bodyCount || haloOf(index).w < 0.0)
        return;
    links[index] = atomicExchange(heads[cellOf(haloOf(index))], index + 1u);
    bodies[index].room = bodies[index].limit = toOrdered(1e9);
    bodies[index].nearness = bodies[index].isRivalled = 0u;
}
