layout(local_size_x = 1) in;
#include "gpu/cut_loops.glsl"
#include "render/camera.glsl"
#include "render/surface.glsl"

layout(std430) writeonly buffer PickResult {
    Picked picked;
};
uniform vec2 place;

void main() {
    Ray ray = pinholeRay(place);
    Hit hit = traceTiles(ray, farAway, false);
    noteCutLoops();
    picked.index = hit.sphere;
    if (hit.sphere == noSphere)
        return;
    Surface surface = surfaceOf(hit, ballOf(hit.sphere), ray);
    picked.point = surface.point;
    picked.normal = surface.normal;
}
