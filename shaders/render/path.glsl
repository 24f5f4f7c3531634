// A path from the eye, as far as it has got.
#include "render/camera.glsl"
#include "render/enums.hpp"
#include "render/film.glsl"
#include "render/sampler.glsl"

uniform float brightestBounce;

// One way on from glass.
struct Branch {
    Ray ray;
    vec3 weight;
    bool isClear;
};

struct Path {
    Ray ray;
    vec3 weight;
    vec4 light;
    float density; // of the last bounce; 0 if no light was aimed at from there
    int bounces;
    int glassCrossed;
    // The eye sees the ground as the background, less the light that spheres keep from it. So on the ground the path
    // starts with the background's light, and rays that leave it count only if they are blocked.
    bool onBackdrop;
    bool isClear; // it has only passed through the vessel, and so sees the backdrop as the eye does
    Sampler random;
    int fork;
    int crossedAtFork;
    Branch waiting;
    vec3 sheen; // what glass reflects, which on a transparent background must not be taken for a lack of shadow
};

Path startPath(ivec2 pixel, uint sampleIndex) {
    Sampler random = Sampler(uvec2(pixel), sampleIndex, 0u);
    vec2 onLens = vec2(0);
    if (throughLens) {
        Sampler lens = Sampler(random.pixel, sampleIndex, 1000u);
        vec2 draws = nextPair(lens);
        onLens = sqrt(draws.x) * onCircle(draws.y);
    }
    Ray ray = lensRay((vec2(pixel) + pixelOffset(sampleIndex)) / vec2(pictureSize), onLens);
    return Path(ray, vec3(1), vec4(0), 0.0, 0, 0, false, true, random, Fork::None, 0, Branch(ray, vec3(0), false),
                vec3(0));
}

// Light that has bounced twice is capped: the rare paths that find the sun that way would stay as specks.
vec3 cappedLight(vec3 light, int bounces) {
    float brightest = max(light.r, max(light.g, light.b));
    return bounces > 1 && brightest > brightestBounce ? light * (brightestBounce / brightest) : light;
}

vec3 towardsEye(vec3 direction, mat3 frame) {
    vec3 toEye = -direction * frame;
    return vec3(toEye.xy, clamp(toEye.z, 1e-4, 1.0));
}
