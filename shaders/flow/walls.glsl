// For one tick, the container and the mask are a few planes around each body. A plane's dot product with (centre, 1) is
// how far the body may move towards it; a list ends at one with no normal.
#include "flow/bodies.glsl"
#include "settle/records.hpp"

layout(std430) restrict buffer Walls {
    vec4 walls[];
};
uniform bool hasWalls;

uint wallPlace(uint body, uint wall) {
    return wall * bodyCount + body;
}
