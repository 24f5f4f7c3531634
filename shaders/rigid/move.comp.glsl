// Ends a round: takes each body to where its steps have led, and grows it.
#include "rigid/shifts.glsl"
#include "rigid/standing.glsl"

#include "gpu/cut_loops.glsl"

uniform float grown; // from their thrown size at 0 to the full at 1
uniform float stride;

// A normal may jump from one face to the next, and a piece must not.
vec3 easedTowards(vec3 from, vec3 to, float most) {
    return distance(from, to) <= most ? to : normalize(from + most * normalize(to - from));
}

void main() {
    uint index = fixedCount + invocationIndex();
    if (index >= bodyCount)
        return;
    RigidBody body = bodies[index];
    mat2x3 shift = shiftOf(index);
    float radius = grown < 1.0 ? mix(body.thrownRadius, body.fullRadius, grown) : body.fullRadius;
    float mostTurn = 0.3 * stride / radius;
    vec4 turn = turnAfter(turnAbout(shift[1]), body.turn);
    vec3 centre = copyInBlock(body.ball.xyz + shift[0]);
    vec3 place = centre;
    vec3 footing = body.footing;
    bool hasPlace = true;
#if ON_SURFACE
    Foot foot = footOf(copyInBlock(body.foot + shift[0]), 2.0 * stride + 0.1 * radius);
    place = foot.point;
    footing = easedTowards(footing, foot.normal, mostTurn);
    hasPlace = foot.found && !isBuried(foot);
#endif
    vec3 guide = easedTowards(body.guide, guideAt(centre, radius, footing), mostTurn);
    turn = alignment == Alignment::Normal ? turnAfter(turnBetween(body.guide, guide), turn) : turn;
#if ON_SURFACE
    float lift = liftOf(place, footing, matrixOf(turn), body.kind, radius);
    hasPlace = hasPlace && lift < 1e8;
    float mostRise = stride + 2.0 * (radius - body.ball.w);
    lift = clamp(lift, body.lift - mostRise, body.lift + mostRise);
    centre = copyInBlock(place + lift * footing);
    if (hasPlace && maskField(toWorld(place)) > maskAbove) {
        bodies[index].foot = place;
        bodies[index].lift = lift;
    }
#endif
    // One that may not go there stays, and its neighbours give way instead.
    if (hasPlace && maskField(toWorld(place)) > maskAbove) {
        bodies[index].ball.xyz = centre;
        bodies[index].turn = turn;
        bodies[index].guide = guide;
        bodies[index].footing = footing;
    } else {
        bodies[index].velocity = vec3(0);
    }
    bodies[index].ball.w = radius;
    noteCutLoops();
}
