// Takes a path through glass. Light divides at each surface, so every way out is worked out, and one is followed.
#include "render/landing.glsl"
#include "render/lights.glsl"
#include "render/path.glsl"

#if GLASS

uniform float brightestGlint;

// A ray as it meets a surface of glass.
struct Meeting {
    mat3 frame; // its Z is on the ray's side
    vec3 toEye;
    float ratio;
};

// Adds the glare that the eye sees along a way out of glass, which has `weight` before `share` of it takes that way.
// One ray goes that way and one at the light, which serves rough glass.
void addGlint(inout Path path, Meeting meeting, float width, Ray way, vec3 weight, float share, LightSample aim) {
    width = meeting.ratio == 1.0 ? 0.0 : width; // no facet turns the ray
    float side = sign(dot(way.direction, meeting.frame[2]));
    vec3 glint = vec3(0);
    for (int aimed = 0; aimed < (width > 0.002 ? 2 : 1); ++aimed) {
        LightSample light = aimed == 1 ? aim : lightFrom(way.direction);
        vec3 onward = light.direction * meeting.frame;
        vec2 scattered = glassScattering(meeting.toEye, onward, width, meeting.ratio);
        float found = width > 0.002 ? share * shareOf(scattered.x, light.density) : share;
        if (aimed == 1)
            found = scattered.y * shareOf(light.density, scattered.x) / max(light.density, 1e-20);
        vec3 glare = weight * found * glareOf(light);
        Ray shadowRay = Ray(way.origin, light.direction);
        if (onward.z * side > 0.0 && luminance(glare) > 1e-4 && groundDistance(shadowRay) == farAway)
            glint += glare * lightPassed(shadowRay, false);
    }
    path.sheen += min(cappedLight(glint, path.glassCrossed + 1), brightestGlint * (1.0 + 40.0 * width));
}

// Keeps one of the branches that it is offered, by their weights.
struct Lottery {
    Branch winner;
    float total;
    float draw;
};

void offer(inout Lottery lottery, Branch branch) {
    float stake = luminance(branch.weight);
    lottery.total += stake;
    if (stake > 0.0 && happens(stake / lottery.total, lottery.draw))
        lottery.winner = Branch(branch.ray, branch.weight / stake, branch.isClear);
}

// Goes all the way through a sphere or a wall, inside which there is nothing else to meet, but only one surface into a
// solid vessel. The path keeps the density of its last bounce, as the light aimed at from there came through glass too.
void crossGlass(inout Path path, Landing landing) {
    const int mostSurfaces = 8;
    const int mostForks = 2;         // a jar's near wall and its far one
    const uint drawsAfterFork = 64u; // leaves the best random numbers to what is seen through the glass
    Material material = landing.material;
    bool isVessel = VESSEL != VesselForm::None && landing.hit.sphere == theVessel;
    bool isSolid = VESSEL == VesselForm::Solid && isVessel;
    bool isSeen = path.bounces == 0;
    bool forks = path.isClear && path.glassCrossed < mostForks;
    path.random.draws += forks ? drawsAfterFork << path.glassCrossed : 0u;
    Lottery lottery = Lottery(Branch(path.ray, vec3(0), false), 0.0, nextLot(path.random));
    LightSample aim = sampleLight(nextPair(path.random));

    Surface surface = landing.surface;
    bool inside = comesFromWithin(landing.hit);
    vec3 direction = path.ray.direction, weight = path.weight;
    float remaining = 1.0;
    for (int met = 0; met < mostSurfaces; ++met) {
        mat3 frame = frameAround(inside ? -surface.normal : surface.normal);
        // The last surface lets out light that would otherwise stay trapped.
        float ratio = met == mostSurfaces - 1 ? 1.0 : inside ? material.amount : 1.0 / material.amount;
        Meeting meeting = Meeting(frame, towardsEye(direction, frame), ratio);
        vec3 facet = sampleFacet(meeting.toEye, material.width, nextPair(path.random));
        float reflected = reflectance(clamp(dot(meeting.toEye, facet), 0.0, 1.0), ratio);
        bool isLast = met == mostSurfaces - 1 || (inside && remaining * reflected < 0.003 && reflected < 1.0);
        float leaving = isLast ? 1.0 : inside ? 1.0 - reflected : reflected;

        Ray outward =
            Ray(startBeside(landing, surface, false), frame * turnAtGlass(meeting.toEye, facet, ratio, !inside));
        Ray inward = Ray(startBeside(landing, surface, true), frame * turnAtGlass(meeting.toEye, facet, ratio, inside));
        // Shadow rays pass the vessel, so the glare behind it has been counted already.
        if (isSeen && !(isVessel && inside && met <= 1))
            addGlint(path, meeting, material.width, outward, remaining * weight, leaving, aim);
        bool isClear = path.isClear && isVessel;
        Branch left = Branch(outward, remaining * leaving * weight, isClear && inside && met <= 1);
        remaining *= 1.0 - leaving;
        Branch stayed = Branch(inward, remaining * weight, isClear && !inside);

        bool waits = forks && path.fork == Fork::None && (isSolid || (inside && leaving > 0.0));
        if (waits) {
            path.waiting = isSolid && !inside ? stayed : left;
            path.fork = Fork::Reflection;
            path.crossedAtFork = path.glassCrossed + 1;
        }
        if (!waits || (isSolid && !inside))
            offer(lottery, left);
        if (isSolid && (!waits || inside))
            offer(lottery, stayed);
        if (isSolid || remaining == 0.0)
            break;
        surface = exitFrom(landing, inward);
        weight *= glassTint(material, distance(surface.point, inward.origin) / (2.0 * landing.ball.w));
        direction = inward.direction;
        inside = true;
    }
    path.ray = lottery.winner.ray;
    path.weight = lottery.winner.weight * lottery.total;
    path.isClear = lottery.winner.isClear;
    ++path.glassCrossed;
}

// Turns from the reflection, which has ended, to the branch that waits.
void returnToFork(inout Path path) {
    path.sheen += path.light.rgb;
    path.light.rgb = vec3(0);
    path.ray = path.waiting.ray;
    path.weight = path.waiting.weight;
    path.isClear = path.waiting.isClear;
    path.density = 0.0;
    path.bounces = 0;
    path.glassCrossed = path.crossedAtFork;
    path.random.draws = 0u;
    path.fork = Fork::None;
}

#endif
