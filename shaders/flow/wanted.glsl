// The radius that the rules want of a body, in voxels.
#include "darts/wanted.glsl"
#include "rigid/records.hpp"

// For each size of a mix: the shares before it and up to it, and its least and greatest radius.
uniform vec4 mixedSizes[mostSizes];
uniform int mixedSizeCount;

float mixedRadius(float draw) {
    int size = 0;
    while (size + 1 < mixedSizeCount && draw >= mixedSizes[size].y)
        ++size;
    vec4 band = mixedSizes[size];
    return band.z + (band.w - band.z) * clamp((draw - band.x) / max(band.y - band.x, 1e-9), 0.0, 1.0);
}

// 0 where the mask shuts it out.
float wantedOfBody(uint seed, float draw, vec3 centre) {
    float wanted = wantedRadius(seed, toWorld(copyInBlock(centre)));
    return mixedSizeCount > 0 && wanted > 0.0 ? mixedRadius(draw) : wanted;
}
