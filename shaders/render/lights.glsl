// Set by Lights::bind(). Densities are per unit solid angle.
#include "render/sampler.glsl"

// A direction towards the light that is aimed at: the sun, or the environment by its brightness.
struct LightSample {
    vec3 direction;
    vec3 radiance;
    float density;
};

// Veach's power heuristic: the share of a light that goes to the way of finding it whose density is `chosen`.
float shareOf(float chosen, float other) {
    float ratio = min(other / max(chosen, 1e-20), 1e15);
    return 1.0 / (1.0 + ratio * ratio);
}

#if ENVIRONMENT

uniform sampler2D environment;
uniform float environmentStrength;
uniform float environmentTurns;
uniform ivec2 patchCount;

// Walker's alias table over patches of the picture.
struct Patch {
    float keepChance;
    uint alias;
    float density; // per unit of the picture's area
};
layout(std430) readonly buffer Patches {
    Patch patches[];
};

vec3 environmentAt(vec2 place) {
    float margin = 0.5 / float(textureSize(environment, 0).y);
    return environmentStrength * textureLod(environment, vec2(place.x, clamp(place.y, margin, 1.0 - margin)), 0.0).rgb;
}

float densityOf(uint patchIndex, float cosLatitude) {
    return patches[patchIndex].density / (2.0 * pi * pi * max(cosLatitude, 1e-6));
}

LightSample sampleLight(vec2 draws) {
    ivec2 cell = min(ivec2(draws * vec2(patchCount)), patchCount - 1);
    draws = draws * vec2(patchCount) - vec2(cell);
    uint index = uint(cell.y * patchCount.x + cell.x);
    if (!happens(patches[index].keepChance, draws.y))
        index = patches[index].alias;
    vec2 place = (vec2(index % uint(patchCount.x), index / uint(patchCount.x)) + draws) / vec2(patchCount);
    vec2 around = onCircle(place.x - 0.5 - environmentTurns), down = onCircle(0.5 * place.y);
    return LightSample(vec3(around.y * down.y, down.x, -around.x * down.y), environmentAt(place),
                       densityOf(index, down.y));
}

// The light that a ray meets if it escapes. `density` is that of the bounce which chose it; 0 if no light was aimed at.
vec3 escapedLight(vec3 direction, float density) {
    float across = length(direction.xz);
    float around = across > 1e-9 ? atan(direction.x, -direction.z) : 0.0;
    vec2 place = vec2(fract(around / (2.0 * pi) + 0.5 + environmentTurns), atan(across, direction.y) / pi);
    ivec2 cell = clamp(ivec2(place * vec2(patchCount)), ivec2(0), patchCount - 1);
    float share = density > 0.0 ? shareOf(density, densityOf(uint(cell.y * patchCount.x + cell.x), across)) : 1.0;
    return share * environmentAt(place);
}

#else

uniform vec3 sunDirection;
uniform vec3 sunRadiance;
uniform float sunCap; // 1 - cos(its angular radius)
uniform vec3 zenith;
uniform vec3 horizon;

float sunDensity() {
    return 1.0 / (2.0 * pi * sunCap);
}

LightSample sampleLight(vec2 draws) {
    float drop = draws.x * sunCap;
    vec3 direction = frameAround(sunDirection) * vec3(sqrt(drop * (2.0 - drop)) * onCircle(draws.y), 1.0 - drop);
    return LightSample(direction, sunRadiance, sunDensity());
}

vec3 escapedLight(vec3 direction, float density) {
    vec3 light = mix(horizon, zenith, max(direction.y, 0.0));
    vec3 offSun = direction - sunDirection;
    if (dot(offSun, offSun) < 2.0 * sunCap)
        light += sunRadiance * (density > 0.0 ? shareOf(density, sunDensity()) : 1.0);
    return light;
}

#endif
