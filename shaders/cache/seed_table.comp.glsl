#include "cache/sweep.glsl"

// A span lies within one layer of voxels, which begins at span.table. Layers are small enough to stay in the cache.
layout(std430) buffer Table {
    uint seeds[];
};
uniform uvec3 blockVoxels;
uniform uint leastSeed;

void main() {
    uint first, count;
    Span span = spanPart(first, count);
    for (uint x = first; x != first + count; ++x) {
        uvec2 voxel, fraction;
        umulExtended(hashesAfter(x), blockVoxels.yz, voxel, fraction);
        uint at = span.table + voxel.x * blockVoxels.z + voxel.y;
        uint seed = wangUnhash(x);
        if (seed >= leastSeed)
            atomicMax(seeds[at], seed);
    }
}
