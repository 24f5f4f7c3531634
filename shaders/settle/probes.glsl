// Finds the walls of the container, and the edge of the mask, around a point. Lengths are in voxels.
#include "darts/confines.glsl"

// Sides are a direction away from a wall, and the room to it from the centre.
struct Sides {
    mat4 found;
    int count;
};

// Like sides are one wall, which must push only once.
void addSide(inout Sides sides, vec3 slope, float room, vec3 fromCentre) {
    if (dot(slope, slope) < 1e-4)
        return;
    vec4 side = vec4(normalize(slope), room - dot(normalize(slope), fromCentre));
    float trust = pow(clamp(length(slope), 0.5, 1.0), 32.0); // a slope that straddles a crease comes out short
    for (int held = 0; held < sides.count; ++held)
        if (dot(normalize(sides.found[held].xyz), side.xyz) > 0.9) {
            sides.found[held] = vec4(sides.found[held].xyz + trust * side.xyz, min(sides.found[held].w, side.w));
            return;
        }
    sides.found[sides.count++] = vec4(trust * side.xyz, side.w);
}

float nearestSide(Sides sides) {
    float nearest = 1e9;
    for (int side = 0; side < sides.count; ++side)
        nearest = min(nearest, sides.found[side].w);
    return nearest;
}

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

// As if the mask's field ran straight to its threshold. Gives the direction inwards, and the distance.
vec4 probeMask(vec3 centre, float size, out bool allowed) {
    float spread = 0.5 * size;
    vec4 field = vec4(0);
    for (int probe = 0; probe < 5; ++probe) {
        vec4 along = probe == 0 ? vec4(0, 0, 0, 1) : vec4(tetrahedronCorner(probe - 1), 0);
        float value = maskField(toWorld(copyInBlock(centre + spread * along.xyz))) - maskAbove;
        field += value * along;
    }
    allowed = field.w > 0.0;
    float slope = 0.75 / spread * length(field.xyz);
    return slope > 1e-9 ? vec4(normalize(field.xyz), max(field.w / slope, -size)) : vec4(0, 0, 0, 1e9);
}
