#include "shapes/triangles.glsl"

const bool footIsExact = true;

uniform bool mayBeBuried;
uniform mat3 meshTurn;
uniform vec4 meshPlace; // where its origin lies, and how long its unit is

vec3 inMesh(vec3 point) {
    return (point - meshPlace.xyz) * meshTurn / meshPlace.w;
}

// Whether the nearest point, which lies along `way`, is at a corner of the rim or between two.
bool endsOnRim(int triangle, mat3 corners, vec3 way) {
    bool ends = false;
    for (int corner = 0; corner < 3; ++corner) {
        int next = (corner + 1) % 3;
        bool nextIsOnRim = texelFetch(triangleCorners, 3 * triangle + next).w > 0.0;
        vec3 nearest = nearestOnSegment(corners[corner], corners[nextIsOnRim ? next : corner]);
        ends = ends || (texelFetch(triangleCorners, 3 * triangle + corner).w > 0.0 &&
                        distance(nearest, way) * meshPlace.w < 1e-3);
    }
    return ends;
}

Foot footOf(vec3 point, float reach) {
    vec3 way;
    int triangle = findTriangle(inMesh(point), reach / meshPlace.w, false, way);
    mat3 corners = cornersFrom(inMesh(point), max(triangle, 0));
    vec3 face = cross(corners[1] - corners[0], corners[2] - corners[0]);
    face = dot(face, face) > 1e-36 ? normalize(face) : vec3(0, 1, 0);
    bool beside = length(cross(way, face)) * meshPlace.w > 1e-3;
    return Foot(triangle >= 0, point + meshTurn * way * meshPlace.w, meshTurn * face,
                triangle >= 0 && beside && endsOnRim(triangle, corners, way));
}

bool surfaceMayBeNear(vec3 point, float reach) {
    vec3 way;
    return findTriangle(inMesh(point), 1.001 * reach / meshPlace.w, true, way) >= 0;
}

bool isBuried(Foot foot) {
    if (!mayBeBuried)
        return false;
    Winding winding = sumWinding(inMesh(foot.point + 0.3 * foot.normal), false);
    return !winding.isNegative && winding.size > 0.7;
}

bool mayHaveRim(vec3 point, float reach) {
    return mayHoldLid(inMesh(point), reach / meshPlace.w);
}
