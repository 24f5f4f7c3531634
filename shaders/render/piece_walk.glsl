// The end of cell_walk.glsl for a packing with pieces.
#include "render/piece_hits.glsl"

#if PIECES
void meetPlain(Ray ray, Visit visit, uint index, vec4 ball, vec2 chord, inout Hit hit) {
#if FORM == Form::Sphere
    meetSphere(ray, visit, index, ball, hit);
#else
    meetForm(ray, index, vec2(max(chord.x, 0.0), chord.y), hit);
#endif
}

// Each ray first walks on to a piece that it comes near, so that neighbouring rays test their triangles together.
Hit trace(Ray ray, float reach, bool anyWillDo) {
    Hit hit;
    CellWalk walk = startWalk(ray, reach, hit);
    CellCursor cursor = CellCursor(0u, 0u, 0u);
    uvec3 tested = uvec3(noSphere); // the last few, which the next cells list again
    while (!anyWillDo || hit.sphere == noSphere) {
        uint index;
        vec4 ball;
        vec2 within;
        bool isNear = false;
        while (!isNear) {
            while (cursor.word == cursor.end && cursor.link == 0u && walk.along < hit.along) {
                ivec3 cell;
                uint state = stepWalk(walk, cell);
                if (state >= occupiedBit)
                    cursor = reopenCell(cell, state - occupiedBit);
            }
            if (!nextSphere(cursor, index))
                return hit;
            ball = ballOf(index);
            Approach approach = approachOf(ray, ball);
            if (approach.halfChordSquared < 0.0 || index >= shownCount || any(equal(tested, uvec3(index))))
                continue;
            vec2 chord = chordOf(approach, ball, walk.visit.cutAt);
            within = vec2(max(max(chord.x, 0.0), walk.visit.stretch.x - cellTolerance),
                          min(min(chord.y, hit.along), walk.along));
            if (kindAt(index) == noPiece)
                meetPlain(ray, walk.visit, index, ball, chord, hit);
            else
                isNear = within.x <= within.y && comesNear(ray, index, ball, within);
        }
        tested = uvec3(index, tested.xy);
        Hit met = hitOnPiece(ray, index, ball, vec2(within.x, hit.along), within.x == walk.visit.cutAt, anyWillDo);
        hit = met.sphere != noSphere && isNearer(met, hit) ? met : hit;
    }
    return hit;
}
#endif
