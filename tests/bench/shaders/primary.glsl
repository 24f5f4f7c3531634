// The depth at each pixel, by the chosen walk, or with FLOOR by less than any walk can do.
#include "chosen_walk.glsl"
#include "render/camera.glsl"

uniform vec2 pictureSize;

#if FLOOR
// Finds where the ray enters, reads one cell and tests one sphere.
float depthOf(Ray ray) {
    vec2 stretch = boxStretch(ray, boundsLow, boundsHigh);
    if (stretch.x >= stretch.y)
        return 0.0;
    uint list = cellIndex(cellAt(ray.origin + stretch.x * ray.direction)) * wordsPerCell;
    Approach approach = approachOf(ray, ballOf(cellWord(list + firstSphereWord)));
    return approach.middle - sqrt(abs(approach.halfChordSquared));
}
#else
float depthOf(Ray ray) {
    Hit hit = trace(ray, farAway, false);
    return hit.sphere == noSphere ? 0.0 : hit.along;
}
#endif

float depthAt(vec2 pixel) {
    return depthOf(pinholeRay(pixel / pictureSize));
}
