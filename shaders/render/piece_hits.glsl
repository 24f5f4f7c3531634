// Where rays meet pieces. Lengths are in voxels.
#include "pieces/poses.glsl"
#include "pieces/triangles.glsl"
#include "render/walk.glsl"

// In a piece's frame, from a point along it.
Ray rayInPiece(Ray ray, uint index, vec4 ball, float from) {
    mat3 turn = turnAt(index);
    return Ray(((ray.origin - ball.xyz) + from * ray.direction) * turn / ball.w, ray.direction * turn);
}

// False only if the ray does not meet it on this stretch.
bool comesNear(Ray ray, uint index, vec4 ball, vec2 stretch) {
    Ray local = rayInPiece(ray, index, ball, stretch.x);
    Field field = fieldOf(kindAt(index));
    float end = (stretch.y - stretch.x) / ball.w;
    vec2 clear = vec2(0, end); // it is free before the first and after the second
    for (int look = 0; look < 3; ++look) {
        float at = look == 1 ? clear.y : clear.x;
        float room = max(fieldAt(field, local.origin + at * local.direction) - field.spacing, 0.0);
        clear += look == 1 ? vec2(0, -room) : vec2(room, 0);
    }
    return clear.x <= clear.y;
}

// The first that it meets on a stretch. If it starts at a cutting plane, that may be the cut face.
Hit hitOnPiece(Ray ray, uint index, vec4 ball, vec2 stretch, bool startsAtCut, bool anyWillDo) {
    float start = stretch.x;
    uint kind = kindAt(index);
    Ray local = rayInPiece(ray, index, ball, start);
    Field field = fieldOf(kind);
    float depth = SECTION == SectionMode::Cut && startsAtCut ? -fieldAt(field, local.origin) : -1.0;
    bool mayBeCut = depth > -field.spacing;
    // A ray that leaves a smoothed face may dip under the true one, which must not shade it.
    float backsFrom = mayBeCut                                   ? 0.0
                      : kindPart(kind, KindPart::Traits).x > 0.0 ? max(0.03 - start / ball.w, 0.0)
                                                                 : farAway;
    TriangleHit met = castAtPiece(kind, local.origin, local.direction, vec2(0, backsFrom),
                                  mayBeCut ? 3.0 : min((stretch.y - start) / ball.w, 3.0), anyWillDo && !mayBeCut);
    if (mayBeCut && (met.isFromInside || depth > field.spacing))
        return hitAt(index, start);
    return Hit(met.triangle == noTriangle ? noSphere : index, start + met.along * ball.w, met.triangle);
}
