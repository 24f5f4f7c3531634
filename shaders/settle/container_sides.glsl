// The walls of a container that a body must stay within.
#include "settle/sides.glsl"

#include "settle/origins.glsl"

#if !ON_SURFACE

uniform float probeReach;    // over the least size nearby
uniform float mostClearance; // likewise

// Their rooms are how far the body may move. `cut` is how deep it is in one already.
Sides findSides(uint index, vec4 body, float size, out float cut) {
    const float tolerance = 0.00025;
    float radius = body.w - halfGap;
    float room;
    Sides sides = probeContainer(body.xyz, radius + skin * body.w, max(probeReach * size, rounding()), room);
    cut = radius - room > tolerance ? radius - room : 0.0;
    // A mesh's distance is rough in its creases. A body that is caught by that keeps farther off from then on.
    float clearance = origins[index].clearance;
    if (cut > 0.0)
        origins[index].clearance = clearance = min(clearance + cut + 0.002 * size, mostClearance * size);
    // The centre's own room is exact, so the nearest wall lies just there.
    float nearest = nearestSide(sides);
    for (int side = 0; side < sides.count; ++side)
        sides.found[side].w += room - nearest - radius - clearance;
    return sides;
}

#endif
