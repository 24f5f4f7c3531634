#include "spheres/sphere.glsl"

// Set by SphereSet::bind().
layout(std430) readonly buffer Spheres {
    Sphere spheres[];
};
uniform uint sphereCount;

// Centre and radius, in voxels.
vec4 sphereBall(uint index) {
    Sphere sphere = spheres[index];
    return vec4(seedCentre(sphere.seed), sphere.radius);
}
