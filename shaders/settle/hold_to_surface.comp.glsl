// Before a survey, puts each body back on the surface, which it has left along a tangent.
#include "settle/walls.glsl"

#include "gpu/cut_loops.glsl"
#include "settle/footing.glsl"

void main() {
    uint index = pinCount + invocationIndex();
    if (index >= bodyCount || bodies[currentBodies + index].w < 0.0)
        return;
    vec4 body = bodies[currentBodies + index];
    vec3 centre = body.xyz;
    vec3 up;
    bool hasPlace = standNear(centre, max(body.w - halfGap, 0.0), playInBlock(body.w), 0.25 * body.w, 4.0 * body.w, up);
    // If it has slid to where it has no place, it goes back. Culled, it would be followed by all behind it.
    vec4 before = walls[lastStandPlace(index)];
    bool goesBack = !hasPlace && before.w > 0.0;
    bodies[currentBodies + index].xyz = goesBack ? before.xyz : centre;
    if (!goesBack) {
        walls[footingPlace(index)] = vec4(up, !hasPlace);
        walls[lastStandPlace(index)] = vec4(centre, hasPlace);
    }
    noteCutLoops();
}
