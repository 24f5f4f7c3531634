// Set by SphereSet::bind().
#include "spheres/balls.glsl"
#include "spheres/records.hpp"
#include "spheres/sphere.glsl"

layout(std430) SPHERE_ACCESS restrict buffer Tags {
    SphereTag sphereTags[];
};
uniform uint sphereCount;
