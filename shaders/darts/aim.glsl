// Where a layer's darts land, in voxels.
#include "darts/dart_order.hpp"
#include "spheres/sphere.glsl"

uniform DartOrder sceneOrder;
uniform bool isFlat;

vec3 centreOfFirstHash(uint hash) {
    uint second = wangHash(hash);
    vec3 centre = centreOfHashes(uvec3(hash, second, wangHash(second)), gridExtent);
    return vec3(centre.xy, isFlat ? 0.5 * gridExtent.z : centre.z);
}
