// With TILED, rays meet the copies of a wrapped block too.
#include "chosen_walk.glsl"

#if TILED

uniform vec3 tilePeriod; // 0 along an axis without copies

// Like trace(). If the ray hits a copy, it is moved by whole tiles, so that it hits the block itself.
Hit traceTiles(inout Ray ray, float reach, bool anyWillDo) {
    const float mostTiles = 3.0; // after which a ray along the layer has escaped
    vec3 tiled = sign(tilePeriod);
    vec2 stretch = boxStretch(ray, boundsLow - 1e9 * tiled, boundsHigh + 1e9 * tiled);
    vec3 limits =
        mix(vec3(farAway), mostTiles * tilePeriod / max(abs(ray.direction), 1e-9), greaterThan(tiled, vec3(0)));
    Hit hit = hitAt(noSphere, min(min(stretch.y, reach), stretch.x + min(limits.x, min(limits.y, limits.z))));

    // Tiles are counted in the ray's heading, so the nearest come first, and a hit rules out the rest.
    vec3 heading = 2.0 * step(0.0, ray.direction) - 1.0;
    vec3 perVoxel = tiled / max(tilePeriod, 1.0);
    vec3 start = heading * (ray.origin - 0.5 * (boundsLow + boundsHigh)) * perVoxel;
    vec3 rate = abs(ray.direction) * perVoxel;
    vec3 halfSize = 0.5 * (boundsHigh - boundsLow) * perVoxel;
    vec3 first = ceil(start + stretch.x * rate - halfSize);
    vec3 origin = ray.origin;
    for (vec3 tile = first; stretch.x < hit.along;) {
        Ray moved = Ray(origin - heading * tile * tilePeriod, ray.direction);
        Hit met = trace(moved, hit.along, anyWillDo);
        if (met.sphere != noSphere) {
            hit = met;
            ray = moved;
        }
        vec3 last = floor(start + hit.along * rate + halfSize);
        tile.x += 1.0;
        tile.xy = tile.x > last.x ? vec2(first.x, tile.y + 1.0) : tile.xy;
        tile.yz = tile.y > last.y ? vec2(first.y, tile.z + 1.0) : tile.yz;
        if (tile.z > last.z || (anyWillDo && hit.sphere != noSphere))
            break;
    }
    return hit;
}

#else

Hit traceTiles(inout Ray ray, float reach, bool anyWillDo) {
    return trace(ray, reach, anyWillDo);
}

#endif
