// Widens the box around the spheres and the range of their radii.
layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"
#include "render/records.hpp"
#include "spheres/sphere_set.glsl"

layout(std430) buffer Bounds {
    Extremes extremes;
};
uniform uint firstSphere;

void main() {
    uint index = firstSphere + invocationIndex();
    if (index >= sphereCount)
        return;
    vec4 ball = sphereBall(index);
    ball.w = min(ball.w, 1e6);
    ivec4 low = ivec4(floor(vec4(ball.xyz - ball.w, ball.w) * extremeStepsPerVoxel));
    ivec4 high = ivec4(floor(-vec4(ball.xyz + ball.w, ball.w) * extremeStepsPerVoxel));
    for (int part = 0; part < 4; ++part) {
        if (low[part] < extremes.least[part])
            atomicMin(extremes.least[part], low[part]);
        if (high[part] < extremes.least[part + 4])
            atomicMin(extremes.least[part + 4], high[part]);
    }
}
