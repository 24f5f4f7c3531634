// Hashes every sphere to its centre once, for the passes that measure against it many times.
layout(local_size_x = 256) in;
#include "gpu/invocation.glsl"
#include "spheres/sphere_set.glsl"

layout(std430) writeonly buffer Balls {
    vec4 balls[];
};

void main() {
    if (invocationIndex() < sphereCount)
        balls[invocationIndex()] = sphereBall(invocationIndex());
}
