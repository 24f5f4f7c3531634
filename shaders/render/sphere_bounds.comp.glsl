// Widens the box around each layer's spheres and the range of their radii.
layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"
#include "render/records.hpp"
#include "spheres/sphere_set.glsl"

layout(std430) buffer Bounds {
    Extremes layers[];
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
    uint layer = sphereTags[index].layer;
    for (int part = 0; part < 10; ++part) {
        int own = part < 4 ? low[part & 3] : part < 8 ? high[part & 3] : part == 8 ? int(index) : -int(index);
        if (own < layers[layer].least[part])
            atomicMin(layers[layer].least[part], own);
    }
}
