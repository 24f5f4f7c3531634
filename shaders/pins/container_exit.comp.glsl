// A container's depth is only a lower bound, so a pin is refused only for a point in it that is seen to be outside.
// A work group looks for the nearest such point: along the slope and all round, then in cones about its best ray.
#include "pins/records.hpp"
layout(local_size_x = raysPerPin) in;

#include "gpu/invocation.glsl"
#include "spheres/sphere.glsl"

#include "trees"

layout(std430) buffer Pins {
    PinRoom pins[];
};
uniform uint pinCount;

// Lengths are in voxels.
const uint rays = gl_WorkGroupSize.x;
const float noExit = 1e30;
const float closeEnough = 0.01;
const float onSurface = 0.002; // so that rounding opens no crack between shapes that touch

shared float taps[7];
shared vec4 exits[rays]; // direction and distance

float valueAt(vec3 centre, vec3 offset) {
    return container(centre + offset * voxelEdge) / voxelEdge;
}

// A Fibonacci spiral over the cone, from its axis outwards.
vec3 rayInCone(uint ray, vec3 axis, float angle) {
    float height = mix(1.0, cos(angle), float(ray) / float(rays - 1u));
    float turn = 2.399963 * float(ray);
    vec3 across = normalize(cross(axis, abs(axis.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    return axis * height +
           (across * cos(turn) + cross(axis, across) * sin(turn)) * sqrt(max(1.0 - height * height, 0.0));
}

// Marches, then bisects. For a ray that stays inside, a guess at how far past the pin it would leave.
float exitAlong(vec3 centre, vec3 ray, PinRoom pin) {
    float inside = pin.room;
    float outside = noExit;
    float depth = 0.0;
    while (inside < pin.ball.w && outside - inside > closeEnough) {
        float stride = max(min(depth, pin.ball.w / 8.0), max(0.25, (inside - pin.room) / 6.0));
        float along = outside < noExit ? 0.5 * (inside + outside) : min(inside + stride, pin.ball.w);
        depth = -valueAt(centre, ray * along);
        if (depth > -onSurface)
            inside = along;
        else
            outside = along;
    }
    return outside < noExit ? inside : inside + max(depth, 0.0);
}

void main() {
    uint index = invocationIndex() / rays;
    uint ray = gl_LocalInvocationIndex;
    PinRoom pin = pins[min(index, pinCount - 1u)];
    vec3 centre = toWorld(pin.ball.xyz);
    if (ray < 7u)
        taps[ray] = valueAt(centre, vec3(equal(uvec3(ray / 2u), uvec3(0, 1, 2))) * (ray % 2u == 0u ? 0.1 : -0.1));
    barrier();
    vec3 slope = vec3(taps[0] - taps[1], taps[2] - taps[3], taps[4] - taps[5]);
    vec4 best = vec4(length(slope) > 1e-6 ? normalize(slope) : vec3(0, 1, 0), noExit);
    bool centreInside = taps[6] < onSurface;

    const float cones[3] = {3.14159, 0.45, 0.08};
    for (int cone = 0; cone < 3; ++cone) {
        vec3 direction = rayInCone(ray, best.xyz, cones[cone]);
        bool settled = !centreInside || best.w <= pin.room + closeEnough;
        exits[ray] = vec4(direction, settled ? noExit : exitAlong(centre, direction, pin));
        barrier();
        for (uint other = 0u; other < rays; ++other)
            best = exits[other].w < best.w ? exits[other] : best;
        barrier();
    }
    if (ray == 0u && index < pinCount)
        pins[index].room = centreInside ? min(best.w, pin.ball.w) : -taps[6];
}
