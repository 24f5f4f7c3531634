// Until the next survey, the container and the mask are a few planes around each body. A plane's dot product with
// (centre, 1) is the room left; a list ends at one with no normal.
#include "settle/bodies.glsl"

layout(std430) restrict buffer Walls {
    vec4 walls[];
};

uint wallPlace(uint body, uint wall) {
    return wall * bodyCount + body;
}

// On a surface, a body has one more: the normal of the plane that it moves in, and 1 if there is no place for it.
uint footingPlace(uint body) {
    return wallPlace(body, wallsPerBody);
}

// And its centre at the last survey, then 1 if it had a place there.
uint lastStandPlace(uint body) {
    return wallPlace(body, wallsPerBody + 1u);
}

// A wall does not swell.
float overlapWithWall(vec4 body, float room) {
    return 0.5 * swell * body.w - room;
}
