// A dart that falls near the container's surface stands at the nearest point of it.
#include "darts/pending.glsl"

#include "darts/rules.glsl"

#if ON_SURFACE

// The most of `radius` at which a leaning sphere's centre is nowhere nearer to the surface than at its foot. Each step
// shrinks it until the nearest point only touches (Ma et al., "3D medial axis point approximation", 2012).
float radiusInThinPart(vec3 foot, float radius) {
    float share = length(lean);
    for (int taken = 0; taken < 8; ++taken) {
        Foot nearer = footOf(foot + radius * lean, share * radius - surfaceTolerance);
        if (!nearer.found)
            return radius;
        vec3 offset = nearer.point - foot;
        radius = min(dot(offset, offset) / max(2.0 * dot(offset, lean), 1e-9), radius);
        if (radius < landingRadius)
            break;
    }
    return 0.0;
}

// Leaves its room at 0 if it may not land.
void stand(inout Dart dart, vec3 thrownAt) {
    // Near a seam between shapes, the first step may end off the surface. As a loop, this would hang glslang.
    Foot first = footOf(thrownAt, shell);
    Foot foot = first;
    if (!footIsExact && first.found && !first.pastRim) {
        Foot second = footOf(first.point, 2.0 * surfaceTolerance);
        foot = Foot(second.found, second.point, first.normal, false);
    }
    if (!foot.found || foot.pastRim || lapsIn(foot.point - 0.5 * gridExtent) != vec3(0))
        return;
    lean = -inset * foot.normal;
    dart.foot.xyz = foot.point;
    dart.lean.xyz = lean;
    dart.wanted = wantedRadius(wangUnhash(dart.firstHash), toWorld(foot.point));
    float most = min(dart.wanted / roomFraction * 1.000001, mostRoom);
    float room = min(most, nearbyRoom(foot.point));
    if (dart.wanted < landingRadius || !canLand(room, dart.wanted) || isBuried(foot))
        return;
    dart.room = inset == 0.0 ? room : min(room, radiusInThinPart(foot.point, most));
}

#endif
