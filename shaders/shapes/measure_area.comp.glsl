// Counts the samples of the block that lie in a thin shell around the surface: one at random in each 64th of a region.
layout(local_size_x = 64) in;
#include "gpu/cut_loops.glsl"
#include "gpu/invocation.glsl"
#include "shapes/foot.glsl"
#include "shapes/records.hpp"

layout(std430) buffer Hits {
    BakeCounts hits; // exposed, and buried
};
uniform uint endItem;
uniform ivec3 regions;
uniform uint invocationsPerRegion;
uniform vec3 blockSize;
uniform float shell; // its thickness

void main() {
    uint item = invocationIndex();
    uint region = item / invocationsPerRegion;
    vec3 size = blockSize / vec3(regions);
    ivec3 at = ivec3(region, region / uint(regions.x), region / uint(regions.x * regions.y)) % regions;
    vec3 corner = 0.5 * (gridExtent - blockSize) + vec3(at) * size;
    if (item >= endItem || !surfaceMayBeNear(corner + 0.5 * size, 0.5 * (length(size) + shell)))
        return;
    uint chain = item;
    for (uint part = item % invocationsPerRegion; part < 64u; part += invocationsPerRegion) {
        vec3 place = vec3(uvec3(part, part >> 2, part >> 4) & 3u);
        for (int axis = 0; axis < 3; ++axis)
            place[axis] += nextRandom(chain);
        vec3 point = corner + 0.25 * place * size;
        Foot foot = footOf(point, 0.5 * shell);
        if (!foot.found || foot.pastRim || any(greaterThan(abs(foot.point - 0.5 * gridExtent), 0.5 * blockSize)))
            continue;
        // A surface that lines the block has only half of its shell in it.
        bool mirrored = any(greaterThan(abs(2.0 * foot.point - point - 0.5 * gridExtent), 0.5 * blockSize));
        if (isBuried(foot))
            atomicAdd(hits.second, 1u);
        else
            atomicAdd(hits.first, mirrored ? 2u : 1u);
    }
    noteCutLoops();
}
