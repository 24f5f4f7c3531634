// Where a piece's up axis should point, and how it stands on a surface.
#include "rigid/bodies.glsl"

#include "darts/confines.glsl"
#include "rigid/samples.glsl"

uniform int alignment;
uniform vec3 givenGuide; // unless it follows the normal
uniform bool isFlat;

// Towards the nearest wall, smoothed over the piece's own size.
vec3 outwardsAt(vec3 centre, float radius) {
    vec3 slope = vec3(0, 1e-9, 0);
    float far = length(gridExtent);
    for (int corner = 0; corner < 4; ++corner) {
        vec3 probe = centre + 0.3 * radius * tetrahedronCorner(corner);
        slope -= tetrahedronCorner(corner) * min(blockRoom(probe - 0.5 * gridExtent), containerRoom(probe, far));
    }
    return dot(slope, slope) > 1e-6 * radius * radius ? normalize(slope) : vec3(0, 1, 0);
}

vec3 guideAt(vec3 centre, float radius, vec3 footing) {
    if (alignment != Alignment::Normal)
        return givenGuide;
    return ON_SURFACE == 1 || isFlat ? footing : outwardsAt(centre, radius);
}

#if ON_SURFACE
// How far along the normal a piece's centre lies from its foot: it touches the tangent plane, or the surface itself
// where that curves towards it. Far away if there is no room for it.
float liftOf(vec3 foot, vec3 normal, mat3 turn, uint kind, float radius) {
    if (inset == 0.0 || kind == noPiece)
        return -inset * radius;
    vec3 up = -sign(inset) * normal;
    vec3 down = -up * turn;
    ivec2 patches = patchesOf(kind, false);
    float reach = 0.0;
    for (ivec2 nodes = ivec2(nodesOfPatch(patches, 0).x, nodesOfPatch(patches, patches.y - 1).y); nodes.x < nodes.y;) {
        Sample node = sampleAt(nodes.x);
        reach = max(reach, dot(node.point, down));
        nodes.x += dot(node.point, down) + node.radius > reach + 0.01 ? 1 : node.nodes;
    }
    float more = 0.0;
    for (int which = 0; which < patches.y; ++which) {
        vec3 tip = foot + radius * (reach * up + turn * patchTip(patches, which));
        Foot under = footOf(tip, 0.5 * radius);
        float depth = sign(inset) * dot(tip - under.point, under.normal);
        if (under.found && !under.pastRim && depth > 0.0)
            more = max(more, depth / max(dot(under.normal, normal), 1e-3));
    }
    return more > 0.5 * radius ? 1e9 : -inset * (radius * reach + more);
}
#endif
