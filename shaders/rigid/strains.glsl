#include "rigid/bodies.glsl"

layout(std430) restrict buffer RigidStrains {
    RigidStrain strains[];
};

bool moves(uint body) {
    return body >= fixedCount && body != theBlock;
}

// Moving bodies are in the order of their darts.
uint laterOf(uvec2 pair) {
    return pair.y == theBlock ? pair.x : max(pair.x, pair.y);
}

void noteFault(uvec2 pair, uint fault, uint blame) {
    atomicOr(strains[laterOf(pair)].faults, fault | blame);
    if (moves(min(pair.x, pair.y)))
        atomicOr(strains[min(pair.x, pair.y)].faults, fault);
}
