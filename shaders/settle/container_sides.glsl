// The walls of a container that a body must stay within.
#include "settle/sides.glsl"

#include "settle/origins.glsl"

#if !ON_SURFACE

uniform float probeReach;    // over the least size nearby
uniform float mostClearance; // likewise

// Probes nearer together than this would measure how floats round.
float rounding() {
    return 3e-5 * max(gridExtent.x, max(gridExtent.y, gridExtent.z));
}

// Probes the centre, then the corners of a tetrahedron around it. If those do not lie on a plane there is a crease, and
// each corner gets three more probes, for the wall on its side. One loop, so that the container is compiled in once.
Sides probeContainer(vec3 centre, float reach, float spread, out float room) {
    Sides sides = Sides(mat4(0), 0);
    vec4 atCorners = vec4(0);
    vec3 meanSlope = vec3(0), slope = vec3(0);
    float nudge = max(0.1 * spread, 0.25 * rounding());
    bool creased = false;
    room = 0.0;
    for (int probe = 0; probe < (room >= reach ? 1 : creased ? 17 : 5); ++probe) {
        int which = probe < 5 ? max(probe - 1, 0) : (probe - 5) / 3;
        vec3 axis = vec3(equal(ivec3(5, 6, 7) + 3 * which, ivec3(probe)));
        vec3 offset = probe == 0 ? vec3(0) : spread * tetrahedronCorner(which);
        float found = containerRoom(centre + offset + nudge * axis, reach + 2.0 * spread);
        if (probe == 0) {
            room = found;
        } else if (probe < 5) {
            atCorners[which] = found;
            meanSlope += 0.75 / spread * (found - room) * tetrahedronCorner(which);
            creased = probe == 4 && abs(dot(atCorners - room, vec4(0.25))) > 0.05 * spread;
        } else {
            slope = mix(slope, vec3(found - atCorners[which]) / nudge, axis);
            // Probes that straddle the crease give a wall that is not there, and nearer than the nearest.
            if (axis.z > 0.0 && atCorners[which] - dot(slope, offset) > room - 0.03 * spread)
                addSide(sides, slope, atCorners[which], offset);
        }
    }
    if (sides.count == 0)
        addSide(sides, meanSlope, room, vec3(0));
    return sides;
}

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
    float nearest = 1e9;
    for (int side = 0; side < sides.count; ++side)
        nearest = min(nearest, sides.found[side].w);
    for (int side = 0; side < sides.count; ++side)
        sides.found[side].w += room - nearest - radius - clearance;
    return sides;
}

#endif
