// Ends a step: moves each body by its pushes, its walls and its weight, but never more than a stride in one tick.
#include "flow/walls.glsl"

uniform float harmless;
uniform bool endsTick;

const float stiffness = 0.9;
const float friction = 0.1;  // in a step, deep in a pile
const float stiction = 0.05; // the share of a stride under which a body in a pile stays put

void main() {
    uint index = invocationIndex();
    if (index >= bodyCount || places[2u * index + 1u].w < 0.0 || isFixed(bodies[index].life))
        return;
    vec4 claim = places[2u * index];
    ivec4 pushes = bodies[index].pushes;
    float deepest = uintBitsToFloat(bodies[index].deepest);
    FlowWay way = ways[bodies[index].layer];

    vec3 force = vec3(pushes.xyz) / forceSteps;
    for (uint wall = 0u; hasWalls && wall < wallsPerBody; ++wall) {
        vec4 plane = walls[wallPlace(index, wall)];
        if (plane.xyz == vec3(0))
            break;
        float overlap = min(0.5 * way.swell - dot(plane, vec4(claim.xyz, 1)), claim.w);
        force += overlap > harmless ? overlap * plane.xyz : vec3(0);
        pushes.w += overlap > harmless ? 2 : 0;
        deepest = max(deepest, overlap);
    }

    // One that overlaps by twice its swell weighs nothing, so that a tall pile is not crushed.
    float spared = mix(bodies[index].spared, min(deepest / max(2.0 * way.swell, 1e-9), 1.0), 0.2);
    float inertia = way.inertia * (1.0 - friction * spared * float(way.gravity > 0.0));
    vec3 velocity = inertia * bodies[index].velocity + force * (stiffness / max(float(pushes.w) / 3.0, 1.0));
    velocity.y -= claim.w > 0.0 ? way.gravity * (1.0 - spared) : 0.0;
    vec3 footing = bodies[index].footing;
    velocity -= footing * dot(footing, velocity);

    vec3 play = playInBlock(claim.w, way) + harmless * vec3(1, 1, way.isFlat == 0u);
    vec3 start = places[2u * index + 1u].xyz;
    vec3 centre = clamp(claim.xyz + velocity, 0.5 * gridExtent - play, 0.5 * gridExtent + play);
    float moved = distance(centre, start);
    centre = moved > way.stride ? start + (centre - start) * (way.stride / moved) : centre;
    bool sticks = endsTick && way.gravity > 0.0 && moved < stiction * way.stride;

    places[2u * index].xyz = sticks ? start : centre;
    bodies[index].velocity = sticks ? vec3(0) : centre - claim.xyz;
    bodies[index].spared = spared;
    bodies[index].pushes = ivec4(0);
    bodies[index].deepest = 0u;
}
