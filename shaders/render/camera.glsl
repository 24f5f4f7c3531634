// Set by useView(). Rays are in voxels, and places run from (0, 0) at the picture's top left to (1, 1).
#include "render/ray.glsl"

// Each takes (x, y, 1), with x and y from -1 to 1 across the picture. A direction advances by 1 in depth.
uniform mat3 rayOrigins;
uniform mat3 rayDirections;
uniform mat3 lensTilts; // a point of the unit disc, to a change of direction
uniform float focusDepth;
uniform bool throughLens;

Ray lensRay(vec2 place, vec2 onLens) {
    vec3 across = vec3(2.0 * place - 1.0, 1);
    vec3 tilt = lensTilts * vec3(onLens, 0);
    return Ray(rayOrigins * across + focusDepth * tilt, normalize(rayDirections * across - tilt));
}

Ray pinholeRay(vec2 place) {
    return lensRay(place, vec2(0));
}
