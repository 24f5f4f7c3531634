// Before a survey, puts each body back on the surface, which it has left along a tangent.
#include "settle/walls.glsl"

#include "darts/confines.glsl"
#include "gpu/cut_loops.glsl"

// From the foot to where the centre belongs. Past a mesh's edge that turns with the centre, so that it rolls round.
vec3 upFrom(Foot foot, vec3 centre) {
    vec3 away = centre - foot.point;
    vec3 facing = inset > 0.0 ? -foot.normal : foot.normal;
    bool rolls = inset != 0.0 && !foot.pastRim && dot(away, facing) > 0.05 * length(away) + 0.01;
    return rolls ? normalize(away) : facing;
}

void main() {
    uint index = pinCount + invocationIndex();
    if (index >= bodyCount || bodies[currentBodies + index].w < 0.0)
        return;
    vec4 body = bodies[currentBodies + index];
    float lift = abs(inset) * max(body.w - halfGap, 0.0);
    vec3 centre = copyInBlock(body.xyz);
    vec3 up = vec3(0);
    float astray = 1e9;
    Foot foot;
    float reach = 0.25 * body.w; // a short search is a fast one
    for (int turnsLeft = 6; turnsLeft > 0 && astray > surfaceNoise;) {
        foot = footOf(centre, lift + reach);
        up = upFrom(foot, centre);
        vec3 place = foot.point + lift * up;
        astray = foot.found ? distance(place, centre) : 1e9;
        reach = foot.found ? 0.25 * body.w : 4.0 * body.w;
        if (--turnsLeft > 0 && foot.found && astray > surfaceNoise)
            centre = copyInBlock(heldInBlock(place, body.w));
        astray = footIsExact && inset == 0.0 && foot.found && centre == place ? 0.0 : astray;
    }
    // If it has slid to where it has no place, it goes back. Culled, it would be followed by all behind it.
    bool hasPlace = astray <= surfaceTolerance && !isBuried(foot);
    vec4 before = walls[lastStandPlace(index)];
    bool goesBack = !hasPlace && before.w > 0.0;
    bodies[currentBodies + index].xyz = goesBack ? before.xyz : centre;
    if (!goesBack) {
        walls[footingPlace(index)] = vec4(up, !hasPlace);
        walls[lastStandPlace(index)] = vec4(centre, hasPlace);
    }
    noteCutLoops();
}
