// Asks the rules about the bodies of one layer. The run before their steps decides what each claims and desires, and
// finds its walls. The run after finds the room that the container has left it.
#include "flow/homing.glsl"
#include "flow/walls.glsl"
#include "flow/wanted.glsl"
#include "gpu/cut_loops.glsl"
#include "settle/footing.glsl"
#include "settle/probes.glsl"

uniform int run;
uniform uint flowingLayer;
uniform float tickCount; // in this frame
uniform bool carries;
uniform bool beginsFrame;
uniform bool isCalibrating; // against the rules that it was packed by: nothing moves

// A pin with a negative radius is a herald: it shows nothing, and clears the way for one that is coming.
uniform samplerBuffer pinTexels;

const float foresight = 5.0; // in frames

void standPin(uint index, FlowWay way) {
    vec4 pin = texelFetch(pinTexels, int(index));
    places[2u * index] = vec4(pin.xyz, abs(pin.w));
    places[2u * index + 1u] = vec4(pin.xyz, abs(pin.w));
    bodies[index].goal = abs(pin.w);
    bodies[index].shown = bodies[index].desired = max(pin.w, 0.0);
}

void carry(inout FlowBody body, inout vec3 centre) {
    centre = CARRIED(carriesFromLast, body.carrier, centre);
    body.shown *= SCALE_OF(carriesFromLast);
    body.goal *= SCALE_OF(carriesFromLast);
    body.spare *= SCALE_OF(carriesFromLast);
    body.wallRoom *= SCALE_OF(carriesFromLast);
}

// Its claim runs ahead of what it shows, so that others have left or shrunk before it gets there.
float claimAndDesire(inout FlowBody body, float leastChange, FlowWay way) {
    float lead = way.takesRoom != 0u ? way.least + 0.25 * body.shown : 0.15 * body.goal;
    bool grows = body.life == Life::Alive || body.life == Life::Homing;
    float claim = grows ? min(body.goal, body.shown + max(lead, 2.0 * leastChange)) : 0.0;
    float change = max(leastGrowth * way.least + ownGrowth * body.shown, leastChange);
    body.desired = isCalibrating ? body.shown : clamp(claim, body.shown - change, body.shown + change);
    return max(claim, body.desired);
}

// Only one run of a shader may hold a container, so all that asks it comes here.
float meetContainer(uint index, inout FlowBody body, inout vec4 claim, float reach, FlowWay way, inout uint wallCount) {
#if ON_SURFACE
    vec3 centre = claim.xyz;
    vec3 up;
    float far = run == SenseRun::Before ? 4.0 * reach : 0.5 * way.stride;
    bool hasPlace = standNear(centre, claim.w, playInBlock(claim.w, way), 0.5 * way.stride, far, up);
    vec3 start = places[2u * index + 1u].xyz;
    if (run == SenseRun::After && !(hasPlace && distanceBetween(centre, start) <= 1.5 * way.stride)) {
        claim.xyz = start;
        return body.wallRoom;
    }
    claim.xyz = hasPlace && !isCalibrating ? centre : claim.xyz;
    body.footing = hasPlace ? up : body.footing;
    return hasPlace || isCalibrating ? 1e9 : 0.8 * body.shown;
#else
    float room = containerRoom(claim.xyz, reach + foresight * 2.0 * way.least);
    if (run == SenseRun::After || room >= claim.w + 2.0 * way.stride || body.life == Life::Homing)
        return room;
    float atCentre;
    Sides sides = probeContainer(claim.xyz, claim.w + 2.0 * way.stride, max(way.stride, rounding()), atCentre);
    float nearest = nearestSide(sides);
    for (int side = 0; side < sides.count; ++side) {
        vec3 normal = normalize(sides.found[side].xyz);
        float play = sides.found[side].w - nearest + room - claim.w;
        walls[wallPlace(index, wallCount++)] = vec4(normal, play - dot(normal, claim.xyz));
    }
    return room;
#endif
}

// A mask holds spheres that settle, as a wall does. Darts merely cease to be.
void meetMask(uint index, vec3 centre, FlowWay way, inout uint wallCount) {
    bool allowed;
    vec4 edge = probeMask(centre, way.least, allowed);
    if (edge.w < 2.0 * way.stride)
        walls[wallPlace(index, wallCount++)] = vec4(edge.xyz, edge.w - 0.1 * way.least - dot(edge.xyz, centre));
}

void begin(inout FlowBody body, inout vec4 claim, FlowWay way) {
    if (carries)
        carry(body, claim.xyz);
    claim.xyz = copyInBlock(vec3(claim.xy, way.isFlat != 0u ? 0.5 * gridExtent.z : claim.z));
    float leastChange = framesLeft <= 2.0 * mostHomingFrames ? headHome(body, claim.xyz, way) : 0.0;
    if (body.life == Life::Alive || body.life == Life::Embryo) {
        body.wanted = wantedOfBody(body.seed, body.draw, claim.xyz);
        body.life = !isCalibrating && (body.wanted == 0.0 || body.dart >= way.endDart) ? Life::Dying : body.life;
    }
    claim.w = claimAndDesire(body, leastChange, way);
    body.life = body.life == Life::Dying && body.desired <= 0.0 ? Life::Gone : body.life;
    body.shown = body.life == Life::Gone ? 0.0 : body.shown;
}

void main() {
    uint index = invocationIndex();
    if (index >= bodyCount || bodies[index].layer != flowingLayer)
        return;
    FlowWay way = ways[flowingLayer];
    FlowBody body = bodies[index];
    if (body.life == Life::Pin) {
        standPin(index, way);
        return;
    }
    vec4 claim = places[2u * index];
    if (run == SenseRun::Before && beginsFrame)
        begin(body, claim, way);
    body.velocity *= float(way.gravity > 0.0 || !beginsFrame);
    claim.xyz = run == SenseRun::Before ? copyInBlock(claim.xyz) : claim.xyz;
    float reach = max(max(claim.w, way.least), body.life == Life::Dying ? 0.0 : body.goal);
    uint wallCount = 0u;
    float room = body.life != Life::Gone ? meetContainer(index, body, claim, reach, way, wallCount) : 0.0;
    if (run == SenseRun::Before) {
        if (body.life == Life::Alive && maskAbove >= 0.0 && way.takesRoom == 0u)
            meetMask(index, claim.xyz, way, wallCount);
        if (hasWalls && wallCount < wallsPerBody)
            walls[wallPlace(index, wallCount)] = vec4(0);
        // One that cannot get away from a wall begins to shrink before it comes.
        float closing = min(body.wallRoom, reach + foresight * 2.0 * way.least) - room - 0.6 * way.stride * tickCount;
        body.foreseen = !beginsFrame                       ? body.foreseen
                        : isCalibrating || ON_SURFACE != 0 ? 0.0
                                                           : foresight * max(closing, 0.0);
        float halo = reach + 1.5 * way.stride + way.gap + way.swell;
        places[2u * index + 1u] = vec4(claim.xyz, body.life == Life::Gone ? -1.0 : halo);
    }
    body.wallRoom = room;
    places[2u * index] = claim;
    bodies[index] = body;
    noteCutLoops();
}
