// The surfaces of what trace() finds.
#include "render/piece_hits.glsl"
#include "render/tiles.glsl"

struct Surface {
    vec3 point;
    vec3 normal;
};

// The point is lifted onto the smooth surface that the normals stand for, or shadows would show the facets (Hanika,
// "Hacking the shadow terminator", 2021).
Surface surfaceOfPiece(Hit hit, vec4 ball, Ray ray, bool facesRay) {
    Ray local = rayInPiece(ray, hit.sphere, ball, hit.along);
    mat3 corners = cornersOf(hit.triangle);
    mat3 ways = corners - outerProduct(local.origin, vec3(1));
    vec3 face = cross(corners[1] - corners[0], corners[2] - corners[0]);
    vec3 weights = max(face * mat3(cross(ways[1], ways[2]), cross(ways[2], ways[0]), cross(ways[0], ways[1])), 1e-30);
    weights /= weights.x + weights.y + weights.z;
    float side = facesRay && dot(face, local.direction) > 0.0 ? -1.0 : 1.0;
    vec3 normal = vec3(0), lift = vec3(0);
    for (int corner = 0; corner < 3; ++corner) {
        vec3 own = side * normalAtCorner(hit.triangle, corner);
        normal += weights[corner] * own;
        lift += 0.5 * weights[corner] * max(dot(ways[corner], own), 0.0) * own;
    }
    const float mostLift = 0.005; // or it could end up inside a neighbour
    vec3 point = corners * weights + lift * min(mostLift / max(length(lift), 1e-9), 1.0);
    return Surface(ball.xyz + turnAt(hit.sphere) * (ball.w * point), normalize(turnAt(hit.sphere) * normal));
}

// Where the ray meets the sphere's surface. The point is put back on it, as a long ray carries a large error.
Surface surfaceAt(uint index, vec4 ball, Ray ray, float along) {
    vec3 centre = ball.xyz;
    vec3 offset = (ray.origin - centre) + along * ray.direction;
#if FORM == Form::Sphere
    vec3 normal = normalize(offset);
    return Surface(centre + ball.w * normal, normal);
#else
    mat3 turn = turnOf(sphereTags[index].seed);
    vec4 form = formAt(offset * turn / ball.w);
    vec3 normal = turn * form.xyz;
    return Surface(centre + offset + (3.0 * formTolerance - form.w) * ball.w * normal, normal);
#endif
}

Surface cutFaceAt(Ray ray, float along) {
    vec3 point = ray.origin + along * ray.direction;
    return Surface(point - beyondSection(point) * sectionPlane.xyz, sectionPlane.xyz);
}

Surface surfaceOf(Hit hit, vec4 ball, Ray ray) {
#if SECTION == SectionMode::Cut
    if (hit.along <= keptStretch(ray, 0.0).x + surfaceGap)
        return cutFaceAt(ray, hit.along);
#endif
#if PIECES
    if (kindAt(hit.sphere) != noPiece)
        return surfaceOfPiece(hit, ball, ray, true);
#endif
    return surfaceAt(hit.sphere, ball, ray, hit.along);
}

// Where a ray inside a sphere leaves it.
Surface exitOf(uint index, vec4 ball, Ray ray) {
#if FORM == Form::Sphere
    Approach approach = approachOf(ray, ball);
    float along = approach.middle + sqrt(max(approach.halfChordSquared, 0.0));
#else
    mat3 turn = turnOf(sphereTags[index].seed);
    float along = ball.w * leaveForm((ray.origin - ball.xyz) * turn / ball.w, ray.direction * turn);
#endif
#if PIECES
    bool isPiece = kindAt(index) != noPiece;
    Ray local = rayInPiece(ray, index, ball, 0.0);
    TriangleHit met =
        castAtPiece(kindAt(index), local.origin, local.direction, vec2(farAway, 1e-4), isPiece ? 3.0 : -1.0, false);
    along = !isPiece ? along : met.triangle == noTriangle ? 0.0 : met.along * ball.w;
#endif
#if SECTION == SectionMode::Cut
    float cutAt = keptStretch(ray, 0.0).y;
    if (abs(cutAt) < along)
        return cutFaceAt(ray, cutAt);
#endif
#if PIECES
    if (isPiece) // or else it leaves through a hole
        return met.triangle != noTriangle ? surfaceOfPiece(Hit(index, along, met.triangle), ball, ray, false)
                                          : Surface(ray.origin, ray.direction);
#endif
    return surfaceAt(index, ball, ray, along);
}
