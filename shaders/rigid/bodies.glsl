// The pieces that are being packed, after the bodies that do not move. Lengths are in voxels.
layout(local_size_x = 64) in;

#include "gpu/invocation.glsl"
#include "pieces/kinds.glsl"
#include "rigid/records.hpp"
#include "spheres/wrap.glsl"

layout(std430) buffer RigidBodies {
    RigidBody bodies[];
};
uniform usamplerBuffer rigidTexels;
uniform uint bodyCount;
uniform uint fixedCount;
uniform vec3 halfBlock; // far away along an axis that wraps
uniform float gap;

uvec4 bodyTexel(uint index, int part) {
    return texelFetch(rigidTexels, int(index) * bodyTexelCount + part);
}

vec4 ballOf(uint index) {
    return uintBitsToFloat(bodyTexel(index, 0));
}

struct Placed {
    vec3 centre;
    float radius;
    mat3 turn;
    uint kind;
};

Placed placedAt(uint index) {
    vec4 ball = ballOf(index);
    return Placed(ball.xyz, ball.w, matrixOf(uintBitsToFloat(bodyTexel(index, 1))), bodyTexel(index, 2).w);
}

// The point is relative to the block's middle.
float blockRoom(vec3 point) {
    vec3 rooms = halfBlock - abs(point);
    return min(rooms.x, min(rooms.y, rooms.z));
}

// From a body's surface to a point, roughly.
float distanceFrom(Placed body, Field field, vec3 point) {
    return body.radius * fieldAt(field, shortest(point - body.centre) * body.turn / body.radius);
}
