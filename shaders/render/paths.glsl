// Follows paths from the eye into the scene. With SHADED a path ends after one bounce, on a guess at the
// light that it would have found.
#include "render/glass.glsl"

uniform int bounceLimit;

uniform bool skyBackground;
uniform vec3 groundLight; // how bright an open, white ground is

const int glassBounces = 8;
const int shadedGlassBounces = 4;

// Aims at the light, then picks the next ray.
void bounceOff(inout Path path, Surface surface, Material material) {
    mat3 frame = frameAround(surface.normal);
    vec3 toEye = towardsEye(path.ray.direction, frame);
    vec3 origin = surface.point + surfaceGap * surface.normal;
    Lobes lobes = lobesOf(material, toEye);
    ++path.bounces;
    path.isClear = false;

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
        path.light.rgb +=
            cappedLight(aimed * (lightPassed(shadowRay, true) - (path.onBackdrop ? 1.0 : 0.0)), path.bounces);
}

#if LAYERED
// Picks the layer of a pearl or of candy at which the path will bounce.
void pickLayer(inout Path path, inout Landing landing) {
    float draw = nextLot(path.random);
    vec3 normal = landing.surface.normal;
    if (landing.material.type == MaterialType::Pearl && draw > 0.3) // the lustre, which is far softer than the polish
        landing.material.width = mix(landing.material.width, 1.0, 0.17);
    float cosine = clamp(-dot(path.ray.direction, normal), 1e-4, 1.0);
    if (landing.material.type != MaterialType::Candy || !happens(candyPassage(landing.material, cosine), draw))
        return;
    // It is bent as by glass, and strays. Half turns back at the far side, and so glows opposite the highlight.
    bool turnsBack = happens(0.5, draw);
    vec3 stray = vec3((turnsBack ? 0.2 : 0.6) * sqrt(draw) * onCircle(nextLot(path.random)), 1);
    vec3 direction = frameAround(refract(path.ray.direction, normal, 1.0 / 1.5)) * normalize(stray);
    for (int crossings = comesFromWithin(landing.hit) ? 0 : turnsBack ? 2 : 1; crossings > 0; --crossings) {
        landing.surface = exitFrom(landing, Ray(startBeside(landing, landing.surface, true), direction));
        direction = reflect(direction, landing.surface.normal);
    }
    landing.material = matt(pow(max(landing.material.colour, 1e-9), vec3(1.25)));
}
#endif

// Ends dim paths at random, and brightens those that go on.
bool survivesRoulette(inout Path path) {
    float chance = min(4.0 * max(path.weight.r, max(path.weight.g, path.weight.b)), 1.0);
    path.weight /= max(chance, 1e-20);
    return nextLot(path.random) < chance;
}

// Starts a path that has met nothing solid on the background, and gives the background's light.
vec3 reachBackdrop(inout Path path, inout Landing landing) {
    vec3 background = transparent ? vec3(1) : skyBackground ? escapedLight(path.ray.direction, 0.0) : backdropColour;
    path.light = vec4(path.light.rgb + path.weight * background, 0);
    path.weight *= background / groundLight;
    path.onBackdrop = true;
    landing.material.colour = vec3(1);
    return background;
}

// Notes what the eye sees, for the denoiser.
Sums see(inout Path path, inout Landing landing) {
    if (path.random.index == 0u)
        imageStore(firstSpheres, ivec2(path.random.pixel) - filmOrigin, uvec4(landing.hit.sphere));
    if (landing.hit.sphere == noSphere)
        return Sums(vec4(0), vec4(reachBackdrop(path, landing), 0), vec4(0));
    path.light.a = 1.0;
    return Sums(vec4(0), vec4(landing.material.colour, 0), vec4(landing.surface.normal, landing.hit.along));
}

// Adds the landing's own light. Returns whether the path can go on from it.
bool gatherGlow(inout Path path, Landing landing) {
    bool glows = landing.material.type == MaterialType::Emissive;
    path.light.rgb += glows ? path.weight * landing.material.colour * landing.material.amount : vec3(0);
    return !glows && !landing.escaped;
}

void scatter(inout Path path, Landing landing) {
#if LAYERED
    pickLayer(path, landing);
#endif
#if GLASS
    if (landing.material.type == MaterialType::Glass)
        crossGlass(path, landing);
    else
#endif
        bounceOff(path, landing.surface, landing.material);
}

// Adds the light that the path's ray escapes to, or on the backdrop takes away what it is kept from.
void gatherSky(inout Path path, Landing landing) {
    if (landing.escaped != path.onBackdrop) {
        vec3 sky = escapedLight(path.ray.direction, path.density);
        if (GLASS == 1 && path.bounces == 0) // addGlint() has seen to the glare
            sky -= glareOf(lightFrom(path.ray.direction));
        path.light.rgb += cappedLight(path.weight * (landing.escaped ? sky : -sky), path.bounces + path.glassCrossed);
    }
    path.onBackdrop = false;
}

// Scatters at the landing, and follows the new ray to the next.
void advance(inout Path path, inout Landing landing, inout Sums seen) {
    bool returns = GLASS == 1 && path.fork == Fork::Returning;
#if GLASS
    if (returns)
        returnToFork(path);
    else
#endif
        scatter(path, landing);
    // A guess at diffuse light does not need the very nearest sphere.
    bool guesses = SHADED == 1 && path.bounces > 0;
    landing = follow(path.ray, guesses && path.density < 0.5, guesses);

    bool isClear = GLASS == 1 && VESSEL != VesselForm::None && path.isClear;
#if VESSEL == VesselForm::Solid && GLASS
    if (vesselAt(path.ray.origin).w < 0.0 && !landing.escaped)
        path.weight *= glassTint(vesselMaterial(), min(landing.hit.along / vesselTintLength, 2.0) / 0.3);
#endif
    if (!isClear || landing.hit.sphere != noSphere)
        gatherSky(path, landing);
    // What lies behind a clear vessel guides the denoiser, or it would be smoothed as the vessel is.
    if (isClear && returns && vesselMaterial().width < 0.01) {
        float toVessel = seen.shape.w;
        seen = see(path, landing);
        seen.shape.w += toVessel;
    } else if (isClear && landing.hit.sphere == noSphere) {
        reachBackdrop(path, landing);
    }
}

// Stands in for the rest of a path that is cut short.
void guessLight(inout Path path, Landing landing) {
    bool onGround = landing.hit.sphere == noSphere;
    float gap = max(landing.hit.along, 0.0);
    float openness = onGround ? 0.75 : 0.2 + 0.5 * gap / (gap + 2.0 * landing.ball.w);
    openness = landing.material.type == MaterialType::Glass ? 1.0 : openness;
    path.light.rgb += path.weight * landing.material.colour * openness * (onGround ? groundLight : ambientLight);
}

// Whether the path may go on from a landing that scatters light. If not, and that would show, it ends on a guess.
bool lasts(inout Path path, Landing landing) {
    bool onGlass = GLASS == 1 && landing.material.type == MaterialType::Glass;
#if SHADED
    bool spent = GLASS == 0 || path.bounces > 0 || path.fork != Fork::None ||
                 (onGlass && path.glassCrossed >= shadedGlassBounces);
#else
    bool spent = onGlass ? path.glassCrossed >= bounceLimit + glassBounces : path.bounces >= bounceLimit;
#endif
    if (spent && (SHADED == 1 || onGlass)) // or a mass of glass would turn black
        guessLight(path, landing);
    return !spent && (path.bounces < 2 || survivesRoulette(path));
}

// Takes the path to its next landing. Returns whether it goes on from there, or from its fork.
bool extendPath(inout Path path, inout Landing landing, inout Sums seen) {
    advance(path, landing, seen);
    bool goesOn = gatherGlow(path, landing);
    if (goesOn)
        goesOn = lasts(path, landing);
    bool returns = GLASS == 1 && !goesOn && path.fork == Fork::Reflection;
    path.fork = returns ? Fork::Returning : path.fork;
    return goesOn || returns;
}

// Takes a new path to its first landing. Returns whether it goes on from there.
bool beginSample(ivec2 pixel, uint sampleIndex, out Path path, out Landing landing, out Sums seen) {
    path = startPath(filmOrigin + pixel, sampleIndex);
    landing = follow(path.ray, false, false);
    seen = see(path, landing);
    return gatherGlow(path, landing);
}

Sums finishSample(Path path, Sums seen) {
    seen.light = path.light + vec4(path.sheen, 0);
    if (transparent && path.light.a == 0.0) // it covers as much as it takes from the background
        seen.light = vec4(path.sheen, 1.0 - luminance(path.light.rgb));
    if (GLASS == 1 && transparent && path.sheen != vec3(0)) // and enough to carry a glint
        seen.light.a = max(seen.light.a, min(luminance(path.sheen), 1.0));
    seen.colour.a = toneOf(seen.light) * toneOf(seen.light);
    return seen;
}

Sums takeSample(ivec2 pixel, uint sampleIndex) {
    Path path;
    Landing landing;
    Sums seen;
    bool goesOn = beginSample(pixel, sampleIndex, path, landing, seen);
    if (goesOn) {
#if SHADED && !GLASS
        extendPath(path, landing, seen);
#else
        do // with the call as its condition, NVIDIA's code is far slower
            goesOn = extendPath(path, landing, seen);
        while (goesOn);
#endif
    }
    return finishSample(path, seen);
}
