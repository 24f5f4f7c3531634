// The depth at each pixel, by the function that DEPTH names.
#include "render/camera.glsl"
#include "render/traversal.glsl"

uniform vec2 pictureSize;
uniform usampler3D seedGrid;

// The baseline: a plain DDA over the voxels.
float voxelDepth(Ray ray) {
    vec2 stretch = boxStretch(ray, vec3(0), gridExtent);
    vec3 heading = 2.0 * step(0.0, ray.direction) - 1.0;
    vec3 perVoxel = heading / max(abs(ray.direction), 1e-20);
    vec3 voxel = clamp(floor(ray.origin + stretch.x * ray.direction), vec3(0), gridExtent - 1.0);
    vec3 leaves = (voxel + max(heading, 0.0) - ray.origin) * perVoxel;
    uint tried = 0u;
    for (float along = stretch.x; along < stretch.y;) {
        uvec2 named = texelFetch(seedGrid, ivec3(clamp(voxel, vec3(0), gridExtent - 1.0)), 0).xy;
        if (named.x != 0u && named.x != tried) {
            tried = named.x;
            vec3 toCentre = seedCentre(named.x) - ray.origin;
            float middle = dot(toCentre, ray.direction), radius = uintBitsToFloat(named.y);
            vec3 aside = toCentre - middle * ray.direction;
            if (dot(aside, aside) <= radius * radius)
                return middle - sqrt(radius * radius - dot(aside, aside));
        }
        along = min(leaves.x, min(leaves.y, leaves.z));
        vec3 crossed = vec3(equal(leaves, vec3(along)));
        voxel += crossed * heading;
        leaves += crossed * abs(perVoxel);
    }
    return 0.0;
}

// What no traversal can do without: find where the ray enters, read one cell and test one sphere.
float floorDepth(Ray ray) {
    vec2 stretch = boxStretch(ray, boundsLow, boundsHigh);
    if (stretch.x >= stretch.y)
        return 0.0;
    uint list = cellIndex(cellAt(ray.origin + stretch.x * ray.direction)) * wordsPerCell;
    Approach approach = approachOf(ray, ballOf(cellWord(list + firstSphereWord)));
    return approach.middle - sqrt(abs(approach.halfChordSquared));
}

float tracedDepth(Ray ray) {
    Hit hit = trace(ray, farAway, false);
    return hit.sphere == noSphere ? 0.0 : hit.along;
}

float depthAt(vec2 pixel) {
    return DEPTH(pinholeRay(pixel / pictureSize));
}
