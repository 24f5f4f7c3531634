// Forces are overlaps, summed in fixed point, so that the order of a list changes no bit.
#include "settle/neighbours.glsl"

// For each body, what smaller ones push it with and how many do.
layout(std430) restrict buffer Pushes {
    ivec4 pushes[];
};

uniform float forceSteps; // to a voxel

// `push` is on `body`; its last component is 1 if they overlap. Gives the overlap.
float meet(vec4 body, vec4 other, out ivec4 push) {
    precise vec3 apart = shortest(body.xyz - other.xyz);
    precise float squared = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
    float perDistance = inversesqrt(max(squared, 1e-20));
    precise float reach = body.w + other.w + swell * min(body.w, other.w);
    precise float overlap = max(reach * sign(squared) - squared * perDistance, 0.0);
    precise vec3 force = apart * (overlap * perDistance * forceSteps);
    push = ivec4(force, overlap > 0.0);
    return overlap;
}
