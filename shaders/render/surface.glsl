// The surfaces of what trace() finds.
#include "render/tiles.glsl"

struct Surface {
    vec3 point;
    vec3 normal;
};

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

Surface surfaceOf(uint index, vec4 ball, Ray ray, float along) {
#if SECTION == SectionMode::Cut
    if (along <= keptStretch(ray, 0.0).x + surfaceGap)
        return cutFaceAt(ray, along);
#endif
    return surfaceAt(index, ball, ray, along);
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
#if SECTION == SectionMode::Cut
    float cutAt = keptStretch(ray, 0.0).y;
    if (abs(cutAt) < along)
        return cutFaceAt(ray, cutAt);
#endif
    return surfaceAt(index, ball, ray, along);
}
