// Stands a sphere on the surface that it is near. Lengths are in voxels.
#include "darts/confines.glsl"

#if ON_SURFACE

// From the foot to where the centre belongs. Past a mesh's edge that turns with the centre, so that it rolls round.
vec3 upFrom(Foot foot, vec3 centre) {
    vec3 away = centre - foot.point;
    vec3 facing = inset > 0.0 ? -foot.normal : foot.normal;
    bool rolls = inset != 0.0 && !foot.pastRim && dot(away, facing) > 0.05 * length(away) + 0.01;
    return rolls ? normalize(away) : facing;
}

// Moves the centre, no farther than `play` from the middle of the block, and gives whether it has a place there. A
// short search is a fast one, so it looks `near` before it looks `far`.
bool standNear(inout vec3 centre, float radius, vec3 play, float near, float far, out vec3 up) {
    float lift = abs(inset) * radius;
    float astray = 1e9;
    float reach = near;
    Foot foot;
    centre = copyInBlock(centre);
    up = vec3(0);
    for (int turnsLeft = 6; turnsLeft > 0 && astray > surfaceNoise;) {
        foot = footOf(centre, lift + reach);
        up = upFrom(foot, centre);
        vec3 place = foot.point + lift * up;
        astray = foot.found ? distance(place, centre) : 1e9;
        turnsLeft = foot.found || reach < far ? turnsLeft - 1 : 0;
        reach = foot.found ? near : far;
        if (turnsLeft > 0 && foot.found && astray > surfaceNoise)
            centre = copyInBlock(clamp(place, 0.5 * gridExtent - play, 0.5 * gridExtent + play));
        astray = footIsExact && inset == 0.0 && foot.found && centre == place ? 0.0 : astray;
    }
    return astray <= surfaceTolerance && !isBuried(foot);
}

#endif
