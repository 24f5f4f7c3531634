#include "spheres/hash.glsl"

// Visits seeds in the order of their first hash output, which is their order along x. The hash is a bijection, so every
// value is some seed's first output, and wangUnhash gives that seed. Dispatched by sweep() of packing/pins/sweep.hpp.
layout(local_size_x = 64) in;

// A run of first outputs, both ends included. The rest is for the shader that includes this.
struct Span {
    uint first;
    uint last;
    uint table;
    uint bits;
};

layout(std430) readonly buffer Spans {
    Span spans[];
};
uniform uint seedsPerInvocation;

void visit(Span span, uvec3 hashes);

void main() {
    Span span = spans[gl_WorkGroupID.y];
    uint skipped = gl_GlobalInvocationID.x * seedsPerInvocation;
    if (skipped > span.last - span.first)
        return;
    uint count = min(seedsPerInvocation, span.last - span.first - skipped + 1u);
    for (uint i = 0u; i < count; ++i) {
        uint x = span.first + skipped + i;
        uint y = wangHash(x);
        visit(span, uvec3(x, y, wangHash(y)));
    }
}
