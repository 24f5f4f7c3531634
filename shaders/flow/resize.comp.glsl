// Ends a frame: gives each body the radius that it shows, and decides its goal and whether it lives on.
#include "flow/bodies.glsl"

layout(std430) restrict writeonly buffer FlowOutcomes {
    FlowOutcome outcomes[];
};

uniform bool isCalibrating;
uniform float harmless;

const float leastShown = 0.05;

// The most stressed of its neighbours goes at the first, and any other at its own share of the way to the second.
const vec2 stressBorne = vec2(0.3, 1.8);

// Whatever made the packing, it is at rest under the rules that it was made by.
void calibrate(inout FlowBody body, float room, FlowWay way) {
    body.ratio = body.wanted > 0.0 ? body.goal / body.wanted : 1.0;
    body.spare = body.ratio < 0.999 ? max(room - body.goal, way.stride) : way.stride;
}

void liveOn(inout FlowBody body, float claim, float moved, float room, FlowWay way) {
    float goal = body.ratio * body.wanted;
    // If it took all the room that opens, every push would leave the packing denser.
    if (way.takesRoom != 0u)
        goal = min(max(goal, min(body.wanted, room - body.spare)), room);
    goal = clamp(goal, way.least, way.most);
    body.goal = abs(goal - body.goal) > 2.0 * harmless ? goal : body.goal;

    float needed = way.takesRoom != 0u ? way.least : body.goal;
    if (body.life == Life::Embryo) {
        body.life = room >= (way.isTight != 0u ? 0.9 * tightHole : 0.95) * needed ? Life::Alive : Life::Gone;
        return;
    }
    float lack = (min(claim, needed) - room) / needed;
    // A dart would not have landed where it is being pushed from. If all gave way, the smallest would pile up.
    lack += way.takesRoom != 0u && room < 1.1 * way.least ? moved / way.least : 0.0;
    bool isMakingRoom = way.isTight != 0u && body.age < youth;
    body.stress = 0.85 * body.stress + (isMakingRoom ? 0.0 : max(lack - way.tolerance, 0.0));
    float hardiness = body.isRivalled != 0u ? chanceOf(body.seed, 1u) : 0.0;
    if (body.stress > mix(stressBorne.x, stressBorne.y, hardiness) || lack > 0.6)
        body.life = Life::Dying;
    ++body.age;
}

void main() {
    uint index = invocationIndex();
    if (index >= bodyCount)
        return;
    FlowBody body = bodies[index];
    FlowWay way = ways[body.layer];
    vec4 claim = places[2u * index];
    if (body.life != Life::Gone && body.life != Life::Pin) {
        float walled = min(body.wallRoom, roomInBlock(claim.xyz, way));
        // No pair tells of the room beyond its halo.
        float seen = max(max(claim.w, body.goal), way.least) + 2.0 * way.stride;
        float room = min(min(fromOrdered(body.room), walled - body.foreseen), seen);
        float shown = min(fromOrdered(body.limit), body.desired > walled + harmless ? walled : body.desired);
        body.snugness = float(body.nearness) / nearnessSteps + (walled < 1.03 * claim.w ? 3.0 : 0.0);
        if (isCalibrating)
            calibrate(body, room, way);
        else
            body.shown = shown < leastShown ? 0.0 : shown;
        if (!isCalibrating && (body.life == Life::Alive || body.life == Life::Embryo))
            liveOn(body, claim.w, distance(claim.xyz, places[2u * index + 1u].xyz), room, way);
        bodies[index] = body;
    }
    vec3 centre = body.life == Life::Pin ? claim.xyz : copyInBlock(claim.xyz);
    outcomes[index] = FlowOutcome(centre.x, centre.y, centre.z, body.shown,
                                  body.life == Life::Gone    ? -1.0
                                  : body.life == Life::Dying ? 0.0
                                                             : body.goal);
}
