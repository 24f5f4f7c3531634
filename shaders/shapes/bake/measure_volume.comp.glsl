// Counts the samples of the block that are inside the container: one at random in each 64th of a region. Regions that
// the map shows to be wholly inside are counted without sampling. An invocation takes a quarter of a region.
#include "shapes/bake/bake.glsl"
#include "shapes/container_map.glsl"
#include "shapes/noise.glsl"
#include "source.glsl"

uniform vec3 blockSize;
uniform ivec3 regions;

// -1 if the ball is wholly inside, 1 if wholly outside, 0 if the map cannot tell.
int sideOf(vec3 p, float reach) {
    vec2 bounds = mapBounds(containerNodeBox(boundLayout(), mapCellsOf(boundLayout(), p)), reach / boundLayout().cell);
    return bounds.y < 0.0 ? -1 : bounds.x > 0.0 ? 1 : 0;
}

void main() {
    if (invocationIndex() >= endItem)
        return;
    vec3 size = blockSize / vec3(regions);
    uint region = invocationIndex() / 4u;
    uint end = invocationIndex() % 4u * 16u + 16u;
    vec3 corner = vec3(indexedPoint(region, regions)) * size - 0.5 * blockSize;
    int whole = sideOf(corner + 0.5 * size, 0.5 * length(size));
    uint inside = 0u;
    for (uint part = whole == 0 ? end - 16u : end; part < end;) {
        vec3 p = corner;
        int side = 1;
        for (; side != 0 && part < end; ++part) {
            vec3 jitter = 0.5 + 0.5 * hashedVector(mixBits(region * 64u + part));
            p = corner + (vec3(indexedPoint(part, ivec3(4))) + jitter) * size / 4.0;
            side = sideOf(p, 0.0);
            inside += side < 0 ? 1u : 0u;
        }
        if (side == 0 && sourceValue(p) < 0.0)
            ++inside;
    }
    if (whole < 0)
        atomicAdd(counts.first, 1u);
    else if (inside > 0u)
        atomicAdd(counts.second, inside);
    noteCutLoops();
}
