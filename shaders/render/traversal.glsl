// Finds what a ray meets: a DDA over the cells that leaps across empty boxes and tests the spheres that each
// lists. Lengths are in voxels. A ray sees only what it enters, so a sphere around its origin hides nothing.
#include "render/empty_map.glsl"
#include "render/forms.glsl"
#include "render/ray.glsl"
#include "spheres/cell_lists.glsl"
#include "spheres/sphere_set.glsl"

#define SECTION_OFF 0
#define SECTION_CUT 1
#define SECTION_HIDE 2

uniform usampler3D emptyMap;
uniform vec3 boundsLow;
uniform vec3 boundsHigh;
uniform uint shownCount;
uniform vec4 sectionPlane; // positive on the side that is removed
uniform float largestRadius;
uniform float surfaceGap; // how far off a surface the next ray starts

struct Hit {
    uint sphere;
    float along;
};

// Each sphere's centre, hashed from its seed as it arrived, and its radius.
uniform samplerBuffer balls;

vec4 ballOf(uint index) {
    return texelFetch(balls, int(index));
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

// Takes the sphere as the hit if the ray enters it sooner. A ray that crosses a cutting plane does so at `cutAt`.
void meetSphere(Ray ray, float cutAt, uint index, vec4 ball, inout Hit hit) {
    vec3 centre = ball.xyz;
    float radius = ball.w;
    // Measured from the ray's nearest point, this keeps its precision far from the origin (Haines et al., "Precision
    // improvements for ray/sphere intersection", 2019).
    vec3 toCentre = centre - ray.origin;
    float middle = dot(toCentre, ray.direction);
    vec3 aside = toCentre - middle * ray.direction;
    float halfChordSquared = radius * radius - dot(aside, aside);
    if (halfChordSquared < 0.0 || index >= shownCount)
        return;
    float halfChord = sqrt(halfChordSquared);
    float entry = middle - halfChord;
#if SECTION == SECTION_HIDE
    if (beyondSection(centre) > 0.0)
        return;
#elif SECTION == SECTION_CUT
    entry = max(entry, cutAt);
    if (entry > middle + halfChord)
        return;
#endif
#if FORM == FORM_SPHERE
    // A ray that leaves one sphere at a contact may start just inside the other.
    bool entered = entry > 0.0 || (middle > 0.0 && entry > -4.0 * surfaceGap);
#else
    entry = max(entry, 0.0);
    if (entry >= min(hit.along, middle + halfChord))
        return;
    mat3 turn = turnOf(spheres[index].seed);
    float limit = (middle + halfChord - entry) / radius;
    float further = reachForm(((entry - middle) * ray.direction - aside) * turn / radius, ray.direction * turn, limit);
    entry += further * radius;
    bool entered = entry > 0.0 && further <= limit;
#endif
    // Ties go to the earlier sphere, as the lists have no set order.
    if (entered && (entry < hit.along || (entry == hit.along && index < hit.sphere)))
        hit = Hit(index, entry);
}

void meetCell(Ray ray, float cutAt, ivec3 cell, uint count, inout Hit hit) {
    uint base = cellIndex(cell) * wordsPerCell;
    CellCursor cursor = CellCursor(base + firstSphereWord, base + firstSphereWord + min(count, inlineSpheres),
                                   count > inlineSpheres ? cellWord(base + linkWord) : 0u);
    // A GPU mostly waits for these loads, so it asks for two spheres at once.
    for (; !SOFTWARE_GL && FORM == FORM_SPHERE && cursor.word < cursor.end; cursor.word += 2u) {
        uint first = cellWord(cursor.word), second = cellWord(min(cursor.word + 1u, cursor.end - 1u));
        vec4 firstBall = ballOf(first), secondBall = ballOf(second);
        meetSphere(ray, cutAt, first, firstBall, hit);
        meetSphere(ray, cutAt, second, secondBall, hit);
    }
    uint index;
    while (nextSphere(cursor, index))
        meetSphere(ray, cutAt, index, ballOf(index), hit);
}

// For whole numbers below 2^23. On a GPU this is several times as fast as a conversion.
ivec3 toIntegers(vec3 whole) {
    return floatBitsToInt(whole + exp2(23.0)) - floatBitsToInt(exp2(23.0));
}

// The first sphere within `reach`, or with `anyWillDo` whichever is found first.
Hit trace(Ray ray, float reach, bool anyWillDo) {
    vec2 inBounds = boxStretch(ray, boundsLow, boundsHigh);
    float along = inBounds.x;
    float cutAt = -farAway;
#if SECTION != SECTION_OFF
    vec2 kept = keptStretch(ray, SECTION == SECTION_HIDE ? largestRadius : 0.0);
    cutAt = kept.x > 0.0 ? kept.x : -farAway;
    along = max(along, kept.x);
    reach = min(reach, kept.y);
#endif
    // From farther than this, floats cannot tell one cell from the next, and the walk would never end.
    Hit hit = Hit(noSphere, min(min(inBounds.y, reach), 3e7));

    // From here on positions are in cells. Those outside the grid stand for the nearest inside it, which lists every
    // sphere that reaches them.
    vec3 origin = ray.origin * cellsPerVoxel, direction = ray.direction * cellsPerVoxel;
    vec3 ahead = step(0.0, ray.direction);
    vec3 heading = 2.0 * ahead - 1.0;
    vec3 perCell = heading / max(abs(ray.direction), 1e-20) * cellEdge;
    vec3 cell = floor(origin + along * direction), lastCell = vec3(cellCount - 1);
    while (along < hit.along) {
        ivec3 inGrid = toIntegers(clamp(cell, vec3(0), lastCell));
        uint state = texelFetch(emptyMap, inGrid, 0).r;
        bool leaps = state > 0u && state < occupiedBit;
        if (state >= occupiedBit)
            meetCell(ray, cutAt, inGrid, state - occupiedBit, hit);
        if (anyWillDo && hit.sphere != noSphere)
            break;
        vec3 last = leaps ? cell + heading * float(state) : cell;
        vec3 leaves = (last + ahead - origin) * perCell;
        along = min(leaves.x, min(leaves.y, leaves.z));
        if (leaps) // held within the box, so that rounding can neither skip a cell nor step back
            cell = clamp(floor(origin + along * direction), min(cell, last), max(cell, last));
        cell = mix(cell, last + heading, equal(leaves, vec3(along)));
    }
    return hit;
}

struct Surface {
    vec3 point;
    vec3 normal;
};

// Where the ray meets the sphere's surface. The point is put back on it, as a long ray carries a large error.
Surface surfaceAt(uint index, vec4 ball, Ray ray, float along) {
    vec3 centre = ball.xyz;
    vec3 offset = (ray.origin - centre) + along * ray.direction;
#if FORM == FORM_SPHERE
    vec3 normal = normalize(offset);
    return Surface(centre + ball.w * normal, normal);
#else
    mat3 turn = turnOf(spheres[index].seed);
    vec4 form = formAt(offset * turn / ball.w);
    vec3 normal = turn * form.xyz;
    return Surface(centre + offset + (3.0 * formTolerance - form.w) * ball.w * normal, normal);
#endif
}

Surface cutFaceAt(Ray ray, float along) {
    vec3 point = ray.origin + along * ray.direction;
    return Surface(point - beyondSection(point) * sectionPlane.xyz, sectionPlane.xyz);
}

Surface surfaceOf(uint index, vec4 ball, Ray ray, float along) {
#if SECTION == SECTION_CUT
    if (along <= keptStretch(ray, 0.0).x + surfaceGap)
        return cutFaceAt(ray, along);
#endif
    return surfaceAt(index, ball, ray, along);
}

// Where a ray inside a sphere leaves it.
Surface exitOf(uint index, vec4 ball, Ray ray) {
    vec3 offset = ray.origin - ball.xyz;
#if FORM == FORM_SPHERE
    float middle = -dot(offset, ray.direction);
    vec3 aside = offset + middle * ray.direction;
    float along = middle + sqrt(max(ball.w * ball.w - dot(aside, aside), 0.0));
#else
    mat3 turn = turnOf(spheres[index].seed);
    float along = ball.w * leaveForm(offset * turn / ball.w, ray.direction * turn);
#endif
#if SECTION == SECTION_CUT
    float cutAt = keptStretch(ray, 0.0).y;
    if (abs(cutAt) < along)
        return cutFaceAt(ray, cutAt);
#endif
    return surfaceAt(index, ball, ray, along);
}
