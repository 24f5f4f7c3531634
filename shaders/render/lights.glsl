// Set by Lights::bind(). Densities are per unit solid angle.
#include "render/sampler.glsl"

// A direction towards the light that is aimed at: the sun, or the environment by its brightness.
struct LightSample {
    vec3 direction;
    vec3 radiance;
    float density;
};

// Glare is the part of a light that is far brighter than the rest: the sun, or an environment's lamps. It would be
// noise if glass found it by chance.

uniform vec3 ambientLight; // the mean over all directions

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

// What sampleLight() gives if it picks this direction.
LightSample lightFrom(vec3 direction) {
    float across = length(direction.xz);
    float around = across > 1e-9 ? atan(direction.x, -direction.z) : 0.0;
    vec2 place = vec2(fract(around / (2.0 * pi) + 0.5 + environmentTurns), atan(across, direction.y) / pi);
    ivec2 cell = clamp(ivec2(place * vec2(patchCount)), ivec2(0), patchCount - 1);
    return LightSample(direction, environmentAt(place), densityOf(uint(cell.y * patchCount.x + cell.x), across));
}

vec3 unaimedLight(vec3 direction) {
    return vec3(0);
}

vec3 glareOf(LightSample light) {
    return max(light.radiance - 1.5 * ambientLight, 0.0);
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

LightSample lightFrom(vec3 direction) {
    vec3 offSun = direction - sunDirection;
    return LightSample(direction, dot(offSun, offSun) < 2.0 * sunCap ? sunRadiance : vec3(0), sunDensity());
}

vec3 unaimedLight(vec3 direction) {
    return mix(horizon, zenith, max(direction.y, 0.0));
}

vec3 glareOf(LightSample light) {
    return light.radiance;
}

#endif

// The light that a ray meets if it escapes. `density` is that of the bounce which chose it; 0 if no light was aimed at.
vec3 escapedLight(vec3 direction, float density) {
    LightSample light = lightFrom(direction);
    return unaimedLight(direction) + light.radiance * (density > 0.0 ? shareOf(density, light.density) : 1.0);
}
