layout(local_size_x = 8, local_size_y = 8) in;
#include "gpu/invocation.glsl"
#include "primary.glsl"

layout(r32f) uniform writeonly image2D depths;

void main() {
    imageStore(depths, ivec2(invocationInBox()), vec4(depthAt(vec2(invocationInBox()) + 0.5)));
}
