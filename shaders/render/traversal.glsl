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

// What a walk knows as it visits one cell.
struct Visit {
    float cutAt;  // where the ray comes through a cutting plane
    vec2 stretch; // of the ray in this cell; in the first cell, it has no start
};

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
vec2 chordOf(Approach approach, vec4 ball, Visit visit) {
    float halfChord = sqrt(approach.halfChordSquared);
    vec2 chord = vec2(approach.middle - halfChord, approach.middle + halfChord);
    if (SECTION == SECTION_CUT)
        chord.x = visit.cutAt > chord.y ? farAway : max(chord.x, visit.cutAt);
    if (SECTION == SECTION_HIDE && beyondSection(ball.xyz) > 0.0)
        chord.x = farAway;
    return chord;
}

// Ties go to the earlier sphere, as the lists have no set order. Unlike && and ||, any() and all() do not branch.
bool isNearer(Hit a, Hit b) {
    return any(bvec2(a.along < b.along, all(bvec2(a.along == b.along, a.sphere < b.sphere))));
}

// Like openCell(), for a cell whose count is known.
CellCursor reopenCell(ivec3 cell, uint count) {
    uint base = cellIndex(cell) * wordsPerCell, first = base + firstSphereWord;
    return CellCursor(first, first + min(count, inlineSpheres), count > inlineSpheres ? cellWord(base + linkWord) : 0u);
}

#if FORM == FORM_SPHERE

void meetSphere(Ray ray, Visit visit, uint index, vec4 ball, inout Hit hit) {
    Approach approach = approachOf(ray, ball);
    if (approach.halfChordSquared < 0.0)
        return;
    float entry = chordOf(approach, ball, visit).x;
    // A ray that leaves one sphere at a contact may start just inside the other.
    bool entered = entry > (approach.middle > 0.0 ? -4.0 * surfaceGap : 0.0);
    bool nearer = isNearer(Hit(index, entry), hit);
    bool take = all(bvec3(entered, nearer, index < shownCount));
    hit.sphere = take ? index : hit.sphere;
    hit.along = take ? entry : hit.along;
}

void meetCell(Ray ray, Visit visit, CellCursor cursor, inout Hit hit) {
    // A GPU mostly waits for these loads, so it asks for two spheres at once.
    for (; !SOFTWARE_GL && cursor.word < cursor.end; cursor.word += 2u) {
        uint first = cellWord(cursor.word), second = cellWord(min(cursor.word + 1u, cursor.end - 1u));
        vec4 firstBall = ballOf(first), secondBall = ballOf(second);
        meetSphere(ray, visit, first, firstBall, hit);
        meetSphere(ray, visit, second, secondBall, hit);
    }
    uint index;
    while (nextSphere(cursor, index))
        meetSphere(ray, visit, index, ballOf(index), hit);
}

#else

void meetForm(Ray ray, uint index, vec2 chord, inout Hit hit) {
    vec4 ball = ballOf(index);
    mat3 turn = turnOf(spheres[index].seed);
    vec3 start = (ray.origin - ball.xyz) + chord.x * ray.direction;
    float limit = (chord.y - chord.x) / ball.w;
    float further = reachForm(start * turn / ball.w, ray.direction * turn, limit);
    Hit met = Hit(index, chord.x + further * ball.w);
    if (further <= limit && met.along > 0.0 && isNearer(met, hit))
        hit = met;
}

// A form is dear to test. So only the cell in which the ray enters its sphere does, and each ray first finds such a
// sphere, so that neighbouring rays test theirs together.
void meetCell(Ray ray, Visit visit, CellCursor opened, inout Hit hit) {
    uint from = 0u;
    int waiting;
    do {
        waiting = 0;
        uint index, chosen = noSphere;
        vec2 chosenChord = vec2(0);
        for (CellCursor cursor = opened; nextSphere(cursor, index);) {
            vec4 ball = ballOf(index);
            Approach approach = approachOf(ray, ball);
            if (approach.halfChordSquared < 0.0 || index < from || index >= shownCount)
                continue;
            vec2 chord = chordOf(approach, ball, visit);
            chord.x = max(chord.x, 0.0);
            bool entersHere = chord.x > visit.stretch.x - cellTolerance && chord.x < visit.stretch.y + cellTolerance;
            if (entersHere && chord.x < min(chord.y, hit.along)) {
                ++waiting;
                chosenChord = index < chosen ? chord : chosenChord;
                chosen = min(chosen, index);
            }
        }
        if (waiting > 0)
            meetForm(ray, chosen, chosenChord, hit);
        from = chosen + 1u;
    } while (waiting > 1);
}

#endif

// For whole numbers below 2^23. On a GPU this is several times as fast as a conversion.
ivec3 toIntegers(vec3 whole) {
    return floatBitsToInt(whole + exp2(23.0)) - floatBitsToInt(exp2(23.0));
}

// The first sphere within `reach`, or with `anyWillDo` whichever is found first.
Hit trace(Ray ray, float reach, bool anyWillDo) {
    vec2 inBounds = boxStretch(ray, boundsLow, boundsHigh);
    float along = inBounds.x;
    Visit visit = Visit(-farAway, vec2(-farAway));
#if SECTION != SECTION_OFF
    vec2 kept = keptStretch(ray, SECTION == SECTION_HIDE ? largestRadius : 0.0);
    visit.cutAt = kept.x > 0.0 ? kept.x : -farAway;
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
        vec3 exits = (cell + ahead - origin) * perCell;
        visit.stretch.y = min(exits.x, min(exits.y, exits.z));
        if (state >= occupiedBit)
            meetCell(ray, visit, reopenCell(inGrid, state - occupiedBit), hit);
        if (anyWillDo && hit.sphere != noSphere)
            break;
        vec3 last = leaps ? cell + heading * float(state) : cell;
        vec3 leaves = (last + ahead - origin) * perCell;
        along = min(leaves.x, min(leaves.y, leaves.z));
        visit.stretch.x = along;
        if (leaps) // held within the box, so that rounding can neither skip a cell nor step back
            cell = clamp(floor(origin + along * direction), min(cell, last), max(cell, last));
        cell = mix(cell, last + heading, equal(leaves, vec3(along)));
    }
    return hit;
}
