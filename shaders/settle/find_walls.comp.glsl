// Finds the planes that stand for the container and the mask around each body, and measures how they press on it.
#include "settle/container_sides.glsl"
#include "settle/surface_sides.glsl"

#include "gpu/cut_loops.glsl"

void addWall(uint index, vec4 body, float size, vec3 normal, float room, inout Strain strain, inout uint count) {
    if (room > skin * body.w)
        return;
    walls[wallPlace(index, count++)] = vec4(normal, room - dot(normal, body.xyz));
    strain.squeeze += toSqueeze(overlapWithWall(vec4(body.xyz, size), room), size);
    strain.near += uint(room < 0.2 * size);
}

void main() {
    uint index = pinCount + invocationIndex();
    if (index >= bodyCount)
        return;
    vec4 body = bodyAt(index);
    uint count = 0u;
    if (body.w > 0.0) {
        Strain strain = strains[index];
        float size = uintBitsToFloat(strain.leastNear);
        float cut;
        Sides sides = findSides(index, body, size, cut);
        for (int side = 0; side < sides.count; ++side)
            addWall(index, body, size, normalize(sides.found[side].xyz), sides.found[side].w, strain, count);

        bool allowed = true;
        if (maskAbove >= 0.0) {
            vec4 edge = probeMask(body.xyz, size, allowed);
            addWall(index, body, size, edge.xyz, edge.w - 0.02 * size, strain, count);
        }
        strain.worst = max(strain.worst, toBits(allowed ? 2.0 * cut : 4.0 * body.w));
        strains[index] = strain;
    }
    if (count < wallsPerBody)
        walls[wallPlace(index, count)] = vec4(0);
    noteCutLoops();
}
