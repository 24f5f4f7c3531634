layout(local_size_x = 1) in;
#include "gpu/cut_loops.glsl"
#include "render/camera.glsl"
#include "render/surface.glsl"

layout(std430) writeonly buffer Picked {
    vec3 point;
    uint index;
    vec3 normal;
    float unused;
    Sphere sphere;
}
picked;
uniform vec2 place;

void main() {
    Ray ray = pinholeRay(place);
    Hit hit = trace(ray, farAway, false);
    noteCutLoops();
    picked.index = hit.sphere;
    if (hit.sphere == noSphere)
        return;
    Surface surface = surfaceOf(hit.sphere, ballOf(hit.sphere), ray, hit.along);
    picked.point = surface.point;
    picked.normal = surface.normal;
    picked.sphere = spheres[hit.sphere];
}
