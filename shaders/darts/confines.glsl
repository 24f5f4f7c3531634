// Where the container and the mask let a sphere be. Lengths are in voxels.
#include "generated/trees.glsl"
#include "shapes/foot.glsl"
#include "spheres/seams.glsl"
#include "spheres/wrap.glsl"

uniform float maskAbove;
uniform float inset;

// The radius that stays inside the container, which need not be sought past `wanted`. What crosses a seam comes back in
// on the other side, and must be inside there too.
float containerRoom(vec3 point, float wanted) {
    if (!WRAPS)
        return containerShapeDepth(toWorld(point), wanted * voxelEdge) / voxelEdge;
    vec3 fromMiddle = shortest(point - 0.5 * gridExtent);
    vec3 toSeams = mix(vec3(1e9), 0.5 * period - abs(fromMiddle), greaterThan(period, vec3(0)));
    float room = wanted;
    for (SeamWalk walk = walkSeams(lessThan(toSeams, vec3(wanted))); walk.more; nextSeams(walk)) {
        vec3 world = copyAcross(walk, fromMiddle, period) * voxelEdge;
        float depth = containerShapeDepth(world, wanted * voxelEdge) / voxelEdge;
        room = min(room, walk.chosen == 0u ? depth : max(depth, length(toSeams * walk.crosses)));
    }
    return room;
}
