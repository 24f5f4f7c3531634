// A container's depth is only a lower bound, so a pin is cut down only for a point in it that is seen to be outside.
// A work group looks for the nearest such point: along the slope and all round, then in cones about its best ray.
layout(local_size_x = 64) in;

#include "gpu/invocation.glsl"
#include "spheres/sphere.glsl"

#include "trees"

struct Doubt {
    uint seed;
    float radius;
    float room; // given as a lower bound; left negative by how far the centre is outside, if it is
};

layout(std430) buffer Doubts {
    Doubt doubts[];
};
uniform uint doubtCount;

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
float exitAlong(vec3 centre, vec3 ray, Doubt doubt) {
    float inside = doubt.room;
    float outside = noExit;
    float depth = 0.0;
    while (inside < doubt.radius && outside - inside > closeEnough) {
        float stride = max(min(depth, doubt.radius / 8.0), max(0.25, (inside - doubt.room) / 6.0));
        float along = outside < noExit ? 0.5 * (inside + outside) : min(inside + stride, doubt.radius);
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
    Doubt doubt = doubts[min(index, doubtCount - 1u)];
    vec3 centre = toWorld(seedCentre(doubt.seed));
    if (ray < 7u)
        taps[ray] = valueAt(centre, vec3(equal(uvec3(ray / 2u), uvec3(0, 1, 2))) * (ray % 2u == 0u ? 0.1 : -0.1));
    barrier();
    vec3 slope = vec3(taps[0] - taps[1], taps[2] - taps[3], taps[4] - taps[5]);
    vec4 best = vec4(length(slope) > 1e-6 ? normalize(slope) : vec3(0, 1, 0), noExit);
    bool centreInside = taps[6] < onSurface;

    const float cones[3] = {3.14159, 0.45, 0.08};
    for (int cone = 0; cone < 3; ++cone) {
        vec3 direction = rayInCone(ray, best.xyz, cones[cone]);
        bool settled = !centreInside || best.w <= doubt.room + closeEnough;
        exits[ray] = vec4(direction, settled ? noExit : exitAlong(centre, direction, doubt));
        barrier();
        for (uint other = 0u; other < rays; ++other)
            best = exits[other].w < best.w ? exits[other] : best;
        barrier();
    }
    if (ray == 0u && index < doubtCount)
        doubts[index].room = centreInside ? min(best.w, doubt.radius) : -taps[6];
}
