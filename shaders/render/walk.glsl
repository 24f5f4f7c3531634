// What cell_walk.glsl and voxel_walk.glsl share. A shader includes "chosen_walk.glsl" to get either, and with it
//     Hit trace(Ray ray, float reach, bool anyWillDo)   the first sphere within `reach`, or whichever is found first
// Lengths are in voxels. A ray sees only what it enters, so a sphere around its origin hides nothing.
#include "render/forms.glsl"
#include "render/ray.glsl"
#include "spheres/sphere_set.glsl"

uniform vec3 boundsLow;
uniform vec3 boundsHigh;
uniform vec4 sectionPlane; // positive on the side that is removed
uniform float largestRadius;
uniform float surfaceGap; // how far off a surface the next ray starts

// Rays read spheres in no order, which suits a texture on any device.
vec4 ballOf(uint index) {
    return texelFetch(ballTexels, int(index));
}

struct Hit {
    uint sphere;
    float along;
    uint triangle; // of a piece
};

Hit hitAt(uint sphere, float along) {
    return Hit(sphere, along, 0u);
}

float beyondSection(vec3 point) {
    return dot(sectionPlane, vec4(point, 1));
}

// The stretch of a ray that is no more than `slack` beyond the section plane.
vec2 keptStretch(Ray ray, float slack) {
    float beyond = beyondSection(ray.origin) - slack;
    float rate = dot(sectionPlane.xyz, ray.direction);
    if (abs(rate) < 1e-20)
        return beyond > 0.0 ? vec2(farAway, -farAway) : vec2(-farAway, farAway);
    return rate > 0.0 ? vec2(-farAway, -beyond / rate) : vec2(-beyond / rate, farAway);
}

// The stretch of a ray on which it can meet a sphere. `cutAt` is where it comes through a cutting plane.
vec2 walkedStretch(Ray ray, float reach, out float cutAt) {
    vec2 stretch = boxStretch(ray, boundsLow, boundsHigh);
    cutAt = -farAway;
#if SECTION != SectionMode::Off
    vec2 kept = keptStretch(ray, SECTION == SectionMode::Hide ? largestRadius : 0.0);
    cutAt = kept.x > 0.0 ? kept.x : -farAway;
    stretch = vec2(max(stretch.x, kept.x), min(stretch.y, kept.y));
#endif
    // From farther than this, floats cannot tell one cell from the next, and the walk would never end.
    return vec2(stretch.x, min(min(stretch.y, reach), 3e7));
}

// How a ray's line passes a ball. It misses if the square is negative.
struct Approach {
    float middle;
    float halfChordSquared;
};

// Measured from the ray's nearest point, this keeps its precision far from the origin (Haines et al., "Precision
// improvements for ray/sphere intersection", 2019).
Approach approachOf(Ray ray, vec4 ball) {
    vec3 toCentre = ball.xyz - ray.origin;
    float middle = dot(toCentre, ray.direction);
    vec3 aside = toCentre - middle * ray.direction;
    return Approach(middle, ball.w * ball.w - dot(aside, aside));
}

// Where the ray enters and leaves what the section plane has left of a ball that it does not miss.
vec2 chordOf(Approach approach, vec4 ball, float cutAt) {
    float halfChord = sqrt(approach.halfChordSquared);
    vec2 chord = vec2(approach.middle - halfChord, approach.middle + halfChord);
    if (SECTION == SectionMode::Cut)
        chord.x = cutAt > chord.y ? farAway : max(chord.x, cutAt);
    if (SECTION == SectionMode::Hide && beyondSection(ball.xyz) > 0.0)
        chord.x = farAway;
    return chord;
}

// Whether a chord that starts at `entry` is ahead. A ray that leaves one sphere at a contact may start just inside the
// other.
bool isEntered(Approach approach, float entry) {
    return entry > (approach.middle > 0.0 ? -4.0 * surfaceGap : 0.0);
}

// For whole numbers below 2^23. On a GPU this is several times as fast as a conversion.
ivec3 toIntegers(vec3 whole) {
    return floatBitsToInt(whole + exp2(23.0)) - floatBitsToInt(exp2(23.0));
}
