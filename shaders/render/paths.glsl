// Follows paths from the eye and adds them to the film. With SHADED a path ends after one bounce, on a guess at the
// light that it would have found.
#include "render/camera.glsl"
#include "render/film.glsl"
#include "render/lights.glsl"
#include "render/materials.glsl"
#include "render/traversal.glsl"

uniform uint firstSample;
uniform uint endSample;
uniform int bounceLimit;
uniform bool throughLens;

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
    bool ended;
    Dice dice;
};

Path startPath(ivec2 pixel, uint sampleIndex) {
    Dice dice = Dice(uvec2(pixel), sampleIndex, 0u);
    vec2 onLens = vec2(0);
    if (throughLens) {
        Dice lensDice = Dice(dice.pixel, sampleIndex, 1000u);
        vec2 lots = nextPair(lensDice);
        onLens = sqrt(lots.x) * onCircle(lots.y);
    }
    Ray ray = lensRay((vec2(pixel) + pixelOffset(sampleIndex)) / vec2(pictureSize), onLens);
    return Path(ray, vec3(1), vec4(0), 0.0, 0, 0, false, false, dice);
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

// Aims at the light, then picks the next ray.
void bounceOff(inout Path path, Surface surface, Material material) {
    mat3 frame = frameAround(surface.normal);
    vec3 toEye = towardsEye(path.ray.direction, frame);
    vec3 origin = surface.point + surfaceGap * surface.normal;
    Lobes lobes = lobesOf(material, toEye);
    ++path.bounces;

    LightSample aim = sampleLight(nextPair(path.dice));
    vec3 toLight = aim.direction * frame;
    vec4 scattered = scattering(lobes, material.width, toEye, toLight);
    vec3 aimed =
        path.weight * scattered.rgb * aim.radiance * (shareOf(aim.density, scattered.a) / max(aim.density, 1e-20));
    Ray shadowRay = Ray(origin, aim.direction);
    bool lights = toLight.z > 0.0 && luminance(aimed) > 0.0 && groundDistance(shadowRay) == farAway;

    toLight = sampleBounce(lobes, material.width, toEye, nextPair(path.dice));
    scattered = scattering(lobes, material.width, toEye, toLight);
    path.density = max(scattered.a, 1e-20);
    path.weight *= scattered.rgb / path.density;
    path.ray = Ray(origin, normalize(frame * toLight));

    if (lights && (trace(shadowRay, farAway, true).sphere != noSphere) == path.onBackdrop)
        addLight(path, path.onBackdrop ? -aimed : aimed, path.bounces + path.glassCrossed);
}

#if GLASS
// Takes the path all the way through one sphere, inside which there is nothing else to meet.
void crossGlass(inout Path path, Surface surface, Material material, Sphere sphere) {
    bool inside = false;
    float lot = nextPair(path.dice).x;
    for (int crossing = 0; crossing < 8; ++crossing) {
        mat3 frame = frameAround(inside ? -surface.normal : surface.normal);
        // The last crossing lets out light that would otherwise stay trapped.
        float ratio = crossing == 7 ? 1.0 : inside ? material.amount : 1.0 / material.amount;
        vec3 onward =
            sampleGlass(material.width, ratio, towardsEye(path.ray.direction, frame), nextPair(path.dice), lot);
        inside = inside != (onward.z < 0.0);
        path.ray = Ray(surface.point + (inside ? 0.0 : surfaceGap) * surface.normal, frame * onward);
        if (!inside)
            break;
        surface = exitOf(sphere, path.ray);
        float depth = distance(surface.point, path.ray.origin) / (2.0 * sphere.radius);
        path.weight *= pow(max(material.colour, 1e-4), vec3(0.6 * depth));
    }
    path.density = 0.0;
    ++path.glassCrossed;
}
#endif

// Ends dim paths at random, and brightens those that go on.
void playRoulette(inout Path path) {
    float chance = 4.0 * max(path.weight.r, max(path.weight.g, path.weight.b));
    if (chance >= 1.0 || path.bounces < 2)
        return;
    path.ended = nextPair(path.dice).x >= chance;
    path.weight /= max(chance, 1e-20);
}

// For the first ray of a path that meets no sphere.
void seeBackdrop(inout Path path, vec3 sky, inout Sums sums) {
    vec3 background = transparent ? vec3(1) : skyBackground ? sky : backdropColour;
    path.light.rgb = background;
    path.weight = background / groundLight;
    path.onBackdrop = true;
    sums.colour.rgb += background;
}

// Follows one ray of the path, and scatters where it lands.
void extend(inout Path path, ivec2 pixel, inout Sums sums) {
    float toGround = groundDistance(path.ray);
    Hit hit = trace(path.ray, toGround, false);
    bool first = path.bounces + path.glassCrossed == 0;
    bool onSphere = hit.sphere != noSphere;
    bool escapes = !onSphere && toGround == farAway;
    if (first && path.dice.index == 0u)
        imageStore(firstSpheres, pixel, uvec4(hit.sphere));

    vec3 sky = escapedLight(path.ray.direction, path.density);
    if (!first && escapes != path.onBackdrop)
        addLight(path, path.weight * (escapes ? sky : -sky), path.bounces + 2 * path.glassCrossed);
    path.onBackdrop = false;
    if (first && !onSphere)
        seeBackdrop(path, sky, sums);
    path.ended = escapes;
    if (escapes)
        return;

    Sphere sphere = Sphere(0u, 0.0);
    Surface surface = Surface(path.ray.origin + toGround * path.ray.direction, vec3(0, 1, 0));
    surface.point.y = groundHeight;
    Material material = matt(first ? vec3(1) : backdropColour);
    if (onSphere) {
        sphere = spheres[hit.sphere];
        surface = surfaceOf(hit, path.ray);
        material = materialOf(hit.sphere, sphere.seed);
        if (first) {
            path.light.a = 1.0;
            sums.colour.rgb += material.colour;
            sums.shape += vec4(surface.normal, hit.along);
        }
    }

    bool isGlass = material.type == glassType;
    path.ended = true;
    if (material.type == emissiveType) {
        path.light.rgb += path.weight * material.colour * material.amount;
    } else if (SHADED == 1 && path.bounces > 0) {
        float openness = onSphere ? 0.2 + 0.4 * hit.along / (hit.along + 2.0 * sphere.radius) : 0.7;
        path.light.rgb += path.weight * material.colour * openness * (onSphere ? ambientLight : groundLight);
    } else if (isGlass && path.glassCrossed >= (SHADED == 1 ? 2 : bounceLimit + glassBounces)) {
        // Cutting the path off would turn a mass of glass black.
        path.light.rgb += path.weight * material.colour * ambientLight;
    } else if (isGlass) {
        path.ended = false;
#if GLASS
        crossGlass(path, surface, material, sphere);
#endif
    } else if (path.bounces < bounceLimit) {
        path.ended = false;
        bounceOff(path, surface, material);
        if (SHADED == 0)
            playRoulette(path);
    }
}

// A path that ends gives way to the next at once, so that neighbouring pixels need not wait for each other's longest.
void samplePixel(ivec2 pixel) {
    Sums sums = loadSums(pixel, firstSample);
    Path path = startPath(filmOrigin + pixel, firstSample);
    while (path.dice.index < endSample) {
        extend(path, pixel, sums);
        if (!path.ended)
            continue;
        vec4 light = transparent && path.light.a == 0.0 ? vec4(0, 0, 0, 1.0 - luminance(path.light.rgb)) : path.light;
        sums.light += light;
        sums.colour.a += toneOf(light) * toneOf(light);
        path = startPath(filmOrigin + pixel, path.dice.index + 1u);
    }
    storeSums(pixel, sums);
}
