// Moves each body by one step. At this stiffness a collision gains a little speed, so bodies jostle as fast as they are
// allowed to: the speed limit is a temperature, and lowering it slowly anneals them into a denser packing.
#include "settle/forces.glsl"
#include "settle/motions.glsl"
#include "settle/strains.glsl"
#include "settle/walls.glsl"

uniform uint nextBodies;
uniform int contactsToHold;
uniform float inertia;
uniform float speedLimit; // over the least size nearby
uniform float gravity;    // likewise
uniform float
    mostBorne; // likewise: a body that overlaps by this much weighs nothing, so that tall piles are not crushed
uniform float looseGravity; // likewise: if not 0, for those that nothing holds yet, which then land without bouncing
uniform float mostSize;     // that those are measured in

const float stiffness = 0.4;
const float wedgeShare = 0.1; // of the swell: a loose body that overlaps by this much is wedged, and stops pressing

// In -1..1, and the same wherever the body is in the buffers.
vec3 randomFor(vec3 centre, vec3 velocity) {
    uvec3 bits = floatBitsToUint(centre) + floatBitsToUint(velocity);
    return vec3(uvec3(wangHash(bits.x + 3u * bits.y + 5u * bits.z)) >> uvec3(0, 10, 20) & 1023u) / 511.5 - 1.0;
}

struct Load {
    ivec4 sum;
    float deepest;
    float leastSize;
};

void add(inout Load load, vec4 body, uint neighbour) {
    vec4 other = bodyAt(neighbour & bodyMask);
    ivec4 push;
    load.deepest = max(load.deepest, meet(body, other, push));
    load.leastSize = min(load.leastSize, abs(other.w));
    load.sum += push;
}

Load loadOn(uint index, vec4 body) {
    Load load = Load(ivec4(0), 0.0, mostSize);
#if PUSHES
    load.sum = pushes[index];
    pushes[index] = ivec4(0);
    load.leastSize = min(mostSize, uintBitsToFloat(strains[index].leastNear));
#endif
    uint quad = 0u;
    uvec4 four;
    do {
        four = neighbourQuad(index, quad++);
        add(load, body, four.x);
        add(load, body, four.y);
        add(load, body, four.z);
        add(load, body, four.w);
    } while ((four.x & moreFollow) != 0u);
    load.leastSize = min(load.leastSize, body.w);
#if WALLS
    for (uint wall = 0u; wall < wallsPerBody; ++wall) {
        vec4 plane = walls[wallPlace(index, wall)];
        if (plane.xyz == vec3(0))
            break;
        float overlap = max(overlapWithWall(vec4(body.xyz, load.leastSize), dot(plane, vec4(body.xyz, 1))), 0.0);
        load.deepest = max(load.deepest, overlap);
        load.sum += ivec4(plane.xyz * (overlap * forceSteps), overlap > 0.0);
    }
#endif
    return load;
}

void main() {
    uint index = pinCount + invocationIndex();
    if (index >= bodyCount)
        return;
    vec4 body = bodyAt(index);
    vec4 motion = motionOf(index);
    Load load = loadOn(index, body);

    // One with many contacts has to be heavier to stay stable. The noise buckles rows that are pressed dead straight.
    vec3 force = vec3(load.sum.xyz) / forceSteps + 0.01 * load.deepest * randomFor(body.xyz, motion.xyz);
    vec3 velocity = inertia * motion.xyz + force * (stiffness / max(float(load.sum.w) / 8.0, 1.0));
    float lift = mix(motion.w, min(load.deepest / (mostBorne * load.leastSize), 1.0), 0.05);
    bool isLoose = looseGravity > 0.0 && load.sum.w < contactsToHold;
    float wedged = min(load.deepest / (wedgeShare * swell * load.leastSize), 1.0);
    velocity.y -= load.leastSize * (isLoose ? looseGravity * (1.0 - wedged) : gravity * (1.0 - lift));
    velocity -= isLoose ? 0.5 * force * dot(motion.xyz, force) / max(dot(force, force), 1e-30) : vec3(0);
#if ON_SURFACE
    vec3 normal = walls[footingPlace(index)].xyz;
    velocity -= normal * dot(normal, velocity);
#endif
    velocity *= min(speedLimit * load.leastSize * inversesqrt(max(dot(velocity, velocity), 1e-30)), 1.0);

    vec3 wanted = body.xyz + velocity;
    vec3 centre = heldInBlock(wanted, body.w);
    bool moves = body.w > 0.0;
    bodies[nextBodies + index] = vec4(moves ? centre : body.xyz, body.w);
    motions[index] = moves ? vec4(velocity * vec3(equal(centre, wanted)), lift) : vec4(0);
}
