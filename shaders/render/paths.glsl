// Follows paths from the eye into the scene. With SHADED a path ends after one bounce, on a guess at the
// light that it would have found.
#include "render/camera.glsl"
#include "render/film.glsl"
#include "render/lights.glsl"
#include "render/materials.glsl"
#include "render/surface.glsl"

uniform int bounceLimit;

uniform bool skyBackground;
uniform vec3 backdropColour;
uniform float groundHeight; // -farAway with no ground
uniform vec3 groundLight;   // how bright an open, white ground is
uniform vec3 ambientLight;  // the mean over all directions
uniform float brightestBounce;

const int glassBounces = 8;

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
    Sampler random;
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
    return Path(ray, vec3(1), vec4(0), 0.0, 0, 0, false, random);
}

// Light that has bounced twice is capped: the rare paths that find the sun that way would stay as specks.
void addLight(inout Path path, vec3 light, int bounces) {
    float brightest = max(light.r, max(light.g, light.b));
    path.light.rgb += bounces > 1 && brightest > brightestBounce ? light * (brightestBounce / brightest) : light;
}

float groundDistance(Ray ray) {
    bool falls = groundHeight > -farAway && ray.direction.y < -1e-6 && ray.origin.y > groundHeight;
    return falls ? (groundHeight - ray.origin.y) / ray.direction.y : farAway;
}

vec3 towardsEye(vec3 direction, mat3 frame) {
    vec3 toEye = -direction * frame;
    return vec3(toEye.xy, clamp(toEye.z, 1e-4, 1.0));
}

#if GLASS
// The share of a light that gets along a ray. Caustics take thousands of samples, so glass lets light straight through
// instead: tinted, and gathered towards the middle of its shadow.
vec3 lightPassed(Ray ray) {
    vec3 passed = vec3(1);
    for (int crossed = 0; crossed < (SHADED == 1 ? 3 : 6); ++crossed) {
        Hit hit = traceTiles(ray, farAway, false);
        if (hit.sphere == noSphere)
            return passed;
        vec4 ball = ballOf(hit.sphere);
        Material material = materialOf(hit.sphere);
        if (material.type != MaterialType::Glass)
            break;
        float cosine = abs(dot(surfaceOf(hit, ball, ray).normal, ray.direction));
        float gathering = FORM == Form::Sphere && PIECES == 0 ? 0.3 + 1.8 * cosine * cosine * cosine * cosine : 0.9;
        passed = min(passed * glassTint(material, cosine) * gathering, 2.0);
        ray.origin += (hit.along + max(8.0 * surfaceGap, 0.02 * ball.w)) * ray.direction;
    }
    return vec3(0);
}
#else
vec3 lightPassed(Ray ray) {
    return vec3(traceTiles(ray, farAway, true).sphere == noSphere ? 1.0 : 0.0);
}
#endif

// Aims at the light, then picks the next ray.
void bounceOff(inout Path path, Surface surface, Material material) {
    mat3 frame = frameAround(surface.normal);
    vec3 toEye = towardsEye(path.ray.direction, frame);
    vec3 origin = surface.point + surfaceGap * surface.normal;
    Lobes lobes = lobesOf(material, toEye);
    ++path.bounces;

    LightSample aim = sampleLight(nextPair(path.random));
    vec3 toLight = aim.direction * frame;
    vec4 scattered = scattering(lobes, material.width, toEye, toLight);
    vec3 aimed =
        path.weight * scattered.rgb * aim.radiance * (shareOf(aim.density, scattered.a) / max(aim.density, 1e-20));
    Ray shadowRay = Ray(origin, aim.direction);
    bool lights = toLight.z > 0.0 && luminance(aimed) > 0.0 && groundDistance(shadowRay) == farAway;

    toLight = sampleBounce(lobes, material.width, toEye, nextPair(path.random));
    scattered = scattering(lobes, material.width, toEye, toLight);
    path.density = max(scattered.a, 1e-20);
    path.weight *= scattered.rgb / path.density;
    path.ray = Ray(origin, normalize(frame * toLight));

    if (lights)
        addLight(path, aimed * (lightPassed(shadowRay) - (path.onBackdrop ? 1.0 : 0.0)), path.bounces);
}

#if GLASS
// Takes the path all the way through one sphere, inside which there is nothing else to meet. The path keeps the density
// of its last bounce, as the light that was aimed at from there came through glass too.
void crossGlass(inout Path path, Surface surface, Material material, uint sphere, vec4 ball) {
    bool inside = false;
    float draw = nextLot(path.random);
    for (int crossing = 0; crossing < 8; ++crossing) {
        mat3 frame = frameAround(inside ? -surface.normal : surface.normal);
        // The last crossing lets out light that would otherwise stay trapped.
        float ratio = crossing == 7 ? 1.0 : inside ? material.amount : 1.0 / material.amount;
        vec3 onward =
            sampleGlass(material.width, ratio, towardsEye(path.ray.direction, frame), nextPair(path.random), draw);
        inside = inside != (onward.z < 0.0);
        path.ray = Ray(surface.point + (inside ? 0.0 : surfaceGap) * surface.normal, frame * onward);
        if (!inside)
            break;
        surface = exitOf(sphere, ball, path.ray);
        float depth = distance(surface.point, path.ray.origin) / (2.0 * ball.w);
        path.weight *= glassTint(material, depth);
    }
    ++path.glassCrossed;
}
#endif

// Ends dim paths at random, and brightens those that go on.
bool survivesRoulette(inout Path path) {
    float chance = min(4.0 * max(path.weight.r, max(path.weight.g, path.weight.b)), 1.0);
    path.weight /= max(chance, 1e-20);
    return nextLot(path.random) < chance;
}

// Where a ray ends.
struct Landing {
    Hit hit;
    bool escaped;
    vec4 ball;
    Surface surface;
    Material material;
};

Landing follow(Ray ray, bool anyWillDo) {
    float toGround = groundDistance(ray);
    Hit hit = traceTiles(ray, toGround, anyWillDo);
    if (hit.sphere == noSphere) {
        vec3 point = ray.origin + toGround * ray.direction;
        Surface ground = Surface(vec3(point.x, groundHeight, point.z), vec3(0, 1, 0));
        return Landing(hit, toGround == farAway, vec4(0), ground, matt(backdropColour));
    }
    vec4 ball = ballOf(hit.sphere);
    return Landing(hit, false, ball, surfaceOf(hit, ball, ray), materialOf(hit.sphere));
}

// Notes what the eye sees for the denoiser, and starts a path that misses the spheres on the background.
Sums seeFirst(inout Path path, inout Landing landing) {
    if (landing.hit.sphere != noSphere) {
        path.light.a = 1.0;
        return Sums(vec4(0), vec4(landing.material.colour, 0), vec4(landing.surface.normal, landing.hit.along));
    }
    vec3 background = transparent ? vec3(1) : skyBackground ? escapedLight(path.ray.direction, 0.0) : backdropColour;
    path.light.rgb = background;
    path.weight = background / groundLight;
    path.onBackdrop = true;
    landing.material.colour = vec3(1);
    return Sums(vec4(0), vec4(background, 0), vec4(0));
}

// Adds the landing's own light. Returns whether the path can go on from it.
bool gatherGlow(inout Path path, Landing landing) {
    bool glows = landing.material.type == MaterialType::Emissive;
    path.light.rgb += glows ? path.weight * landing.material.colour * landing.material.amount : vec3(0);
    return !glows && !landing.escaped;
}

// Scatters at the landing, and follows the new ray to the next.
void advance(inout Path path, inout Landing landing) {
#if GLASS
    if (landing.material.type == MaterialType::Glass)
        crossGlass(path, landing.surface, landing.material, landing.hit.sphere, landing.ball);
    else
#endif
        bounceOff(path, landing.surface, landing.material);
    // A guess at diffuse light does not need the very nearest sphere.
    landing = follow(path.ray, SHADED == 1 && path.glassCrossed == 0 && path.density < 0.5);
    if (landing.escaped != path.onBackdrop) {
        vec3 sky = path.weight * escapedLight(path.ray.direction, path.density);
        addLight(path, landing.escaped ? sky : -sky, path.bounces + path.glassCrossed);
    }
    path.onBackdrop = false;
}

// Stands in for the rest of a path that is cut short.
void guessLight(inout Path path, Landing landing) {
    bool onGround = landing.hit.sphere == noSphere;
    float gap = max(landing.hit.along, 0.0);
    float openness = onGround ? 0.75 : 0.2 + 0.5 * gap / (gap + 2.0 * landing.ball.w);
    openness = landing.material.type == MaterialType::Glass || path.glassCrossed > 0 ? 1.0 : openness;
    path.light.rgb += path.weight * landing.material.colour * openness * (onGround ? groundLight : ambientLight);
}

// Takes the path to its next landing. Returns whether it goes on from there.
bool extendPath(inout Path path, inout Landing landing) {
    advance(path, landing);
    bool goesOn = gatherGlow(path, landing);
#if SHADED
    if (goesOn)
        guessLight(path, landing);
    return false;
#else
    bool onGlass = GLASS == 1 && landing.material.type == MaterialType::Glass;
    bool spent = onGlass ? path.glassCrossed >= bounceLimit + glassBounces : path.bounces >= bounceLimit;
    if (goesOn && onGlass && spent) // or a mass of glass would turn black
        guessLight(path, landing);
    return goesOn && !spent && (path.bounces < 2 || survivesRoulette(path));
#endif
}

// Takes a new path to its first landing. Returns whether it goes on from there.
bool beginSample(ivec2 pixel, uint sampleIndex, out Path path, out Landing landing, out Sums seen) {
    path = startPath(filmOrigin + pixel, sampleIndex);
    landing = follow(path.ray, false);
    if (sampleIndex == 0u)
        imageStore(firstSpheres, pixel, uvec4(landing.hit.sphere));
    seen = seeFirst(path, landing);
    return gatherGlow(path, landing);
}

Sums finishSample(Path path, Sums seen) {
    seen.light = transparent && path.light.a == 0.0 ? vec4(0, 0, 0, 1.0 - luminance(path.light.rgb)) : path.light;
    seen.colour.a = toneOf(seen.light) * toneOf(seen.light);
    return seen;
}

Sums takeSample(ivec2 pixel, uint sampleIndex) {
    Path path;
    Landing landing;
    Sums seen;
    bool goesOn = beginSample(pixel, sampleIndex, path, landing, seen);
    if (goesOn) {
#if SHADED
        extendPath(path, landing);
#else
        do // with the call as its condition, NVIDIA's code is far slower
            goesOn = extendPath(path, landing);
        while (goesOn);
#endif
    }
    return finishSample(path, seen);
}
