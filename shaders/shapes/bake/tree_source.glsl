// A tree of shapes as the source of a bake.
#include "tree.glsl"

bool sourceMayCross(vec3 p, float reach) {
    vec2 bounds = bakedTree(ballProbe(p, reach));
    return bounds.x <= 0.0 && bounds.y >= 0.0;
}

float sourceValue(vec3 p) {
    return bakedTree(pointProbe(p)).x;
}

bool sourceDisc(vec3 p, float cell, out vec4 disc) {
    disc = vec4(0);
    return !sourceMayCross(p, 0.867 * cell);
}
