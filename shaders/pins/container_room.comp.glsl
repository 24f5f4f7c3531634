layout(local_size_x = 64) in;

#include "gpu/invocation.glsl"
#include "pins/records.hpp"
#include "spheres/sphere.glsl"

#include "trees"

layout(std430) buffer Pins {
    PinRoom pins[];
};
uniform uint pinCount;

// The container's depth is surely safe, but may be too little.
void main() {
    uint index = invocationIndex();
    if (index >= pinCount)
        return;
    vec4 ball = pins[index].ball;
    float depth = containerDepth(toWorld(ball.xyz), ball.w * voxelEdge);
    pins[index].room = depth > 0.0 ? depth / voxelEdge : 0.0;
}
