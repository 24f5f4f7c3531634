// Before a step, each body pushes those of higher levels.
#include "settle/forces.glsl"

void main() {
    uint index = invocationIndex();
    if (index >= bodyCount)
        return;
    vec4 body = bodyAt(index);
    uvec4 four = neighbourQuad(index, 0u);
    for (uint place = 1u; (four.x & isAbove) != 0u; ++place) {
        uint other = four.x & bodyMask;
        ivec4 push;
        if (other >= pinCount && meet(body, bodyAt(other), push) > 0.0) {
            atomicAdd(pushes[other].x, -push.x);
            atomicAdd(pushes[other].y, -push.y);
            atomicAdd(pushes[other].z, -push.z);
            atomicAdd(pushes[other].w, 1);
        }
        four = four.yzwx;
        if (place % 4u == 0u)
            four = (four.x & moreFollow) != 0u ? neighbourQuad(index, place / 4u) : uvec4(0);
    }
}
