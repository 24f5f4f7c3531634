// Finds what a ray meets as a reader of the cache does: a DDA over the voxels, which hashes the seed in each back into
// a centre and tests that one sphere. Set by SeedVolume::bind().
#include "render/walk.glsl"

uniform usampler3D cachePixels;   // the bits of the radius, then the seed; 0 for none
uniform usampler3D sphereNumbers; // 1 + the sphere's index, by which its colour and material go

struct Search {
    float nearest;
    ivec3 namedBy; // the voxel of the nearest sphere; -1 for none
    uint lastSeed;
};

// A voxel outside the grid stands for the nearest inside it.
void meetVoxel(Ray ray, float cutAt, vec3 voxel, inout Search search) {
    ivec3 inGrid = toIntegers(clamp(voxel, vec3(0), gridExtent - 1.0));
    uvec2 pixels = texelFetch(cachePixels, inGrid, 0).xy;
    if (any(equal(pixels.yy, uvec2(0, search.lastSeed))))
        return;
    search.lastSeed = pixels.y;
    vec4 ball = vec4(seedCentre(pixels.y), uintBitsToFloat(pixels.x));
    Approach approach = approachOf(ray, ball);
    float entry = approach.halfChordSquared < 0.0 ? farAway : chordOf(approach, ball, cutAt).x;
    if (isEntered(approach, entry) && entry < search.nearest) {
        search.nearest = entry;
        search.namedBy = inGrid;
    }
}

Hit trace(Ray ray, float reach, bool anyWillDo) {
    float cutAt;
    vec2 walked = walkedStretch(ray, reach, cutAt);
    Search search = Search(walked.y, ivec3(-1), 0u);
    // Where a plane cuts a sphere's rim, the voxel on the plane may name its neighbour.
    float along = walked.x - (SECTION == SectionMode::Cut ? 1.0 : 0.0);
    // A ray that runs with the grid stays in one row or layer of voxels, none of which may name a sphere that it
    // grazes. So it also reads the voxel across the nearest corner.
    vec3 slope = abs(ray.direction);
    int looks = any(lessThan(slope, vec3(0.04))) || any(greaterThan(slope, vec3(0.97))) ? 2 : 1;

    vec3 ahead = step(0.0, ray.direction);
    vec3 heading = 2.0 * ahead - 1.0;
    vec3 perVoxel = heading / max(abs(ray.direction), 1e-20);
    vec3 voxel = floor(ray.origin + along * ray.direction);
    while (along < search.nearest && !(anyWillDo && search.namedBy.x >= 0)) {
        vec3 across = sign(ray.origin + along * ray.direction - (voxel + 0.5));
        for (int look = 0; look < looks; ++look)
            meetVoxel(ray, cutAt, voxel + float(look) * across, search);
        vec3 leaves = (voxel + ahead - ray.origin) * perVoxel;
        along = min(leaves.x, min(leaves.y, leaves.z));
        voxel = mix(voxel, voxel + heading, equal(leaves, vec3(along)));
    }
    return hitAt(search.namedBy.x < 0 ? noSphere : texelFetch(sphereNumbers, search.namedBy, 0).x - 1u, search.nearest);
}
