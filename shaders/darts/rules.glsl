// The scene's rules for a dart, in voxels.
#include "darts/room.glsl"

#include "darts/confines.glsl"
#include "darts/shrink.glsl"

uniform float minRadius;
uniform float maxRadius;
uniform float radiusVariation;
uniform float shell;    // how near a surface a dart must come
uniform float mostRoom; // that the block has anywhere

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
