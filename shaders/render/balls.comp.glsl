// Hashes new seeds into centres, and widens the box around the spheres and the range of their radii.
layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"
#include "spheres/sphere_set.glsl"

// Fixed point, as atomics take only integers: the least x, y, z and radius, then the negated greatest.
layout(std430) buffer Extremes {
    int least[8];
};
layout(std430) writeonly buffer Balls {
    vec4 balls[];
};
uniform uint firstSphere;
uniform float stepsPerVoxel;

void main() {
    uint index = firstSphere + invocationIndex();
    if (index >= sphereCount)
        return;
    vec4 ball = sphereBall(index);
    balls[index] = ball;
    ball.w = min(ball.w, 1e6);
    ivec4 low = ivec4(floor(vec4(ball.xyz - ball.w, ball.w) * stepsPerVoxel));
    ivec4 high = ivec4(floor(-vec4(ball.xyz + ball.w, ball.w) * stepsPerVoxel));
    for (int part = 0; part < 4; ++part) {
        if (low[part] < least[part])
            atomicMin(least[part], low[part]);
        if (high[part] < least[part + 4])
            atomicMin(least[part + 4], high[part]);
    }
}
