// What rays meet in the whole scene: spheres, the vessel and the ground.
#include "render/materials.glsl"
#include "render/vessel.glsl"

uniform vec3 backdropColour;
uniform float groundHeight; // -farAway with no ground

float groundDistance(Ray ray) {
    bool falls = groundHeight > -farAway && ray.direction.y < -1e-6 && ray.origin.y > groundHeight;
    return falls ? (groundHeight - ray.origin.y) / ray.direction.y : farAway;
}

// Where a ray ends.
struct Landing {
    Hit hit;
    bool escaped;
    vec4 ball;
    Surface surface;
    Material material;
};

// With `throughVessel`, a vessel of glass is not there.
Landing follow(Ray ray, bool anyWillDo, bool throughVessel) {
    float toGround = groundDistance(ray);
    Hit hit = traceTiles(ray, toGround, anyWillDo);
#if VESSEL != VesselForm::None
    Material finish = vesselMaterial();
    bool isGlass = finish.type == MaterialType::Glass;
    Crossing met = crossVessel(ray, throughVessel && isGlass ? 0.0 : hit.sphere == noSphere ? toGround : hit.along);
    if (met.along < farAway) {
        Surface surface = vesselSurface(ray, met.along);
        if (met.fromWithin && !isGlass)
            surface = Surface(surface.point - 2.0 * vesselSkin() * surface.normal, -surface.normal);
        // The ball is as wide as glassTint() wants.
        return Landing(Hit(theVessel, met.along, uint(met.fromWithin)), false, vec4(0, 0, 0, 0.15 * vesselTintLength),
                       surface, finish);
    }
#endif
    if (hit.sphere == noSphere) {
        vec3 point = ray.origin + toGround * ray.direction;
        Surface ground = Surface(vec3(point.x, groundHeight, point.z), vec3(0, 1, 0));
        return Landing(hit, toGround == farAway, vec4(0), ground, matt(backdropColour));
    }
    vec4 ball = ballOf(hit.sphere);
    return Landing(hit, false, ball, surfaceOf(hit, ball, ray), materialOf(hit.sphere));
}

// Where a ray leaves the thing that it entered at this landing.
Surface exitFrom(Landing landing, Ray ray) {
#if VESSEL != VesselForm::None
    if (landing.hit.sphere == theVessel) {
        Crossing met = crossVessel(ray, farAway);
        return vesselSurface(ray, met.fromWithin && met.along < farAway ? met.along : 0.0);
    }
#endif
    return exitOf(landing.hit.sphere, landing.ball, ray);
}

// Where a ray starts that goes into, or out of, the thing of this landing.
vec3 startBeside(Landing landing, Surface surface, bool inside) {
#if VESSEL != VesselForm::None
    if (inside && landing.hit.sphere == theVessel)
        return surface.point - 2.0 * vesselSkin() * surface.normal;
#endif
    return surface.point + (inside ? 0.0 : surfaceGap) * surface.normal;
}

// Caustics take thousands of samples, so glass lets light straight through instead.

// The share of a light that gets past the vessel: less what each surface reflects, which outlines its shadow.
vec3 lightPastVessel(Ray ray) {
    vec3 passed = vec3(1);
#if VESSEL != VesselForm::None
    Material finish = vesselMaterial();
    for (int crossed = 0; crossed < 8; ++crossed) {
        Crossing met = crossVessel(ray, farAway);
        if (met.along == farAway)
            break;
        if (finish.type != MaterialType::Glass)
            return vec3(0);
        float cosine = abs(dot(vesselSurface(ray, met.along).normal, ray.direction));
        passed *= (1.0 - reflectance(min(cosine, 1.0), 1.0 / finish.amount)) *
                  glassTint(finish, met.fromWithin ? met.along / (0.3 * vesselTintLength) : 0.0);
        ray.origin += met.past * ray.direction;
    }
#endif
    return passed;
}

// The share that gets past the spheres. With `throughGlass`, it is tinted and gathered towards the middle of a shadow.
vec3 lightPastSpheres(Ray ray, bool throughGlass) {
#if GLASS_SPHERES
    vec3 passed = vec3(1);
    for (int crossed = 0; crossed < (SHADED == 1 ? 3 : 6); ++crossed) {
        Hit hit = traceTiles(ray, farAway, !throughGlass);
        if (hit.sphere == noSphere)
            return passed;
        vec4 ball = ballOf(hit.sphere);
        Material material = materialOf(hit.sphere);
        if (material.type != MaterialType::Glass || !throughGlass)
            break;
        float cosine = abs(dot(surfaceOf(hit, ball, ray).normal, ray.direction));
        float gathering = FORM == Form::Sphere && PIECES == 0 ? 0.3 + 1.8 * cosine * cosine * cosine * cosine : 0.9;
        passed = min(passed * glassTint(material, cosine) * gathering, 2.0);
        ray.origin += (hit.along + max(8.0 * surfaceGap, 0.02 * ball.w)) * ray.direction;
    }
    return vec3(0);
#else
    return vec3(traceTiles(ray, farAway, true).sphere == noSphere ? 1.0 : 0.0);
#endif
}

vec3 lightPassed(Ray ray, bool throughGlass) {
    vec3 passed = lightPastSpheres(ray, throughGlass);
    if (VESSEL != VesselForm::None && passed != vec3(0))
        passed *= lightPastVessel(ray);
    return passed;
}
