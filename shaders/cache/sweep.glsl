#include "cache/records.hpp"
#include "spheres/hash.hpp"

// Visits seeds in the order of their first hash output, which is their order along x. The hash is a bijection, so every
// value is some seed's first output, and wangUnhash gives that seed. Dispatched by sweep() of packing/cache/sweep.hpp.
layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"

layout(std430) readonly buffer Spans {
    Span spans[];
};
uniform uint seedsPerInvocation;

// This invocation's part of its span: `count` first outputs from `first`.
Span spanPart(out uint first, out uint count) {
    Span span = spans[groupInBox().y];
    uint skipped = invocationInBox().x * seedsPerInvocation;
    uint last = span.last - span.first;
    first = span.first + skipped;
    count = skipped > last ? 0u : min(seedsPerInvocation, last - skipped + 1u);
    return span;
}

uvec2 hashesAfter(uint x) {
    uint y = wangHash(x);
    return uvec2(y, wangHash(y));
}
