// The radius that a dart wants, in voxels.
#include "darts/confines.glsl"

uniform float minRadius;
uniform float maxRadius;
uniform float radiusVariation;

float radiusAtShare(float share) {
    return max(minRadius, maxRadius - (maxRadius - minRadius) * (1.0 - share));
}

// 0 where the mask shuts the dart out, or a field is not finite.
float wantedRadius(uint seed, vec3 world) {
    uint chain = randomChain(seed);
    float field = radiusField(world);
    bool allowed = maskField(world) > maskAbove && field >= 0.0;
    return allowed ? radiusAtShare(field * (1.0 - radiusVariation * nextRandom(chain))) : 0.0;
}
