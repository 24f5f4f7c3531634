// Finds what a ray meets: a DDA over the cells that leaps across empty boxes and tests the spheres that each lists.
#include "render/empty_map.glsl"
#include "render/walk.glsl"
#include "spheres/cell_lists.glsl"

uniform usampler3D emptyMap;
uniform uint shownCount;

// What a walk knows as it visits one cell.
struct Visit {
    float cutAt;  // where the ray comes through a cutting plane
    vec2 stretch; // of the ray in this cell; in the first cell, it has no start
};

// Ties go to the earlier sphere, as the lists have no set order. Unlike && and ||, any() and all() do not branch.
bool isNearer(Hit a, Hit b) {
    return any(bvec2(a.along < b.along, all(bvec2(a.along == b.along, a.sphere < b.sphere))));
}

// Like openCell(), for a cell whose count is known.
CellCursor reopenCell(ivec3 cell, uint count) {
    uint base = cellIndex(cell) * wordsPerCell, first = base + firstSphereWord;
    return CellCursor(first, first + min(count, inlineSpheres), count > inlineSpheres ? cellWord(base + linkWord) : 0u);
}

#if FORM == Form::Sphere

void meetSphere(Ray ray, Visit visit, uint index, vec4 ball, inout Hit hit) {
    Approach approach = approachOf(ray, ball);
    if (approach.halfChordSquared < 0.0)
        return;
    float entry = chordOf(approach, ball, visit.cutAt).x;
    bool take = all(bvec3(isEntered(approach, entry), isNearer(hitAt(index, entry), hit), index < shownCount));
    hit.sphere = take ? index : hit.sphere;
    hit.along = take ? entry : hit.along;
}

#else
void meetForm(Ray ray, uint index, vec2 chord, inout Hit hit) {
    vec4 ball = ballOf(index);
    mat3 turn = turnOf(sphereTags[index].seed);
    vec3 start = (ray.origin - ball.xyz) + chord.x * ray.direction;
    float limit = (chord.y - chord.x) / ball.w;
    float further = reachForm(start * turn / ball.w, ray.direction * turn, limit);
    Hit met = hitAt(index, chord.x + further * ball.w);
    if (further <= limit && met.along > 0.0 && isNearer(met, hit))
        hit = met;
}

#endif

#if FORM == Form::Sphere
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
            vec2 chord = chordOf(approach, ball, visit.cutAt);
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

// Positions are in cells. Those outside the grid stand for the nearest inside it, which lists every sphere that reaches
// them.
struct CellWalk {
    vec3 origin, direction, ahead, heading, perCell;
    vec3 cell;
    float along; // at which the ray comes to that
    Visit visit;
};

CellWalk startWalk(Ray ray, float reach, out Hit hit) {
    float cutAt;
    vec2 walked = walkedStretch(ray, reach, cutAt);
    hit = hitAt(noSphere, walked.y);
    vec3 origin = ray.origin * cellsPerVoxel, direction = ray.direction * cellsPerVoxel;
    vec3 ahead = step(0.0, ray.direction);
    vec3 heading = 2.0 * ahead - 1.0;
    return CellWalk(origin, direction, ahead, heading, heading / max(abs(ray.direction), 1e-20) * cellEdge,
                    floor(origin + walked.x * direction), walked.x, Visit(cutAt, vec2(-farAway)));
}

// Visits a cell, or a box of empty ones, and gives its state in the empty map.
uint stepWalk(inout CellWalk walk, out ivec3 inGrid) {
    inGrid = toIntegers(clamp(walk.cell, vec3(0), vec3(cellCount - 1)));
    uint state = texelFetch(emptyMap, inGrid, 0).r;
    bool leaps = state > 0u && state < occupiedBit;
    vec3 last = leaps ? walk.cell + walk.heading * float(state) : walk.cell;
    vec3 leaves = (last + walk.ahead - walk.origin) * walk.perCell;
    walk.along = min(leaves.x, min(leaves.y, leaves.z));
    walk.visit.stretch = vec2(walk.visit.stretch.y, walk.along);
    if (leaps) // held within the box, so that rounding can neither skip a cell nor step back
        walk.cell = clamp(floor(walk.origin + walk.along * walk.direction), min(walk.cell, last), max(walk.cell, last));
    walk.cell = mix(walk.cell, last + walk.heading, equal(leaves, vec3(walk.along)));
    return state;
}

#include "render/piece_walk.glsl"

#if !PIECES
Hit trace(Ray ray, float reach, bool anyWillDo) {
    Hit hit;
    CellWalk walk = startWalk(ray, reach, hit);
    while (walk.along < hit.along) {
        ivec3 cell;
        uint state = stepWalk(walk, cell);
        if (state >= occupiedBit)
            meetCell(ray, walk.visit, reopenCell(cell, state - occupiedBit), hit);
        if (anyWillDo && hit.sphere != noSphere)
            break;
    }
    return hit;
}
#endif
