// The shapes that can be drawn in place of a sphere. Each is inscribed in the unit ball.
#include "pieces/records.hpp"
#include "render/enums.hpp"
#include "render/ray.glsl"
#include "render/sphere_random.glsl"
#include "spheres/turns.glsl"

const float formTolerance = 2e-4;

mat3 turnOf(uint seed) {
    uint chain = chainAt(seed, turnDraws);
    return matrixOf(randomTurn(chain));
}

// The outward normal, then the signed distance.
vec4 formAt(vec3 p) {
#if FORM == Form::Octahedron
    return vec4(2.0 * step(0.0, p) - 1.0, dot(abs(p), vec3(1)) - 1.0) / sqrt(3.0);
#else
    // The others are all that lies within `thickness` of a core.
#if FORM == Form::Cube
    const float thickness = cubeRounding;
    vec3 core = clamp(p, -(1.0 - thickness) / sqrt(3.0), (1.0 - thickness) / sqrt(3.0));
#elif FORM == Form::Capsule
    const float thickness = capsuleRadius;
    vec3 core = vec3(0, clamp(p.y, thickness - 1.0, 1.0 - thickness), 0);
#else
    const float thickness = tubeRadius;
    vec3 core = vec3(p.x, 0, p.z) * ((1.0 - thickness) / max(length(p.xz), 1e-9));
#endif
    float away = length(p - core);
    return vec4((p - core) / max(away, 1e-9), away - thickness);
#endif
}

// How far a ray from outside goes to reach the form; more than `limit` if it misses.
float reachForm(vec3 origin, vec3 direction, float limit) {
    float along = 0.0;
#if FORM == Form::Torus
    vec2 inSlab = boxStretch(Ray(origin, direction), -vec3(1, tubeRadius, 1), vec3(1, tubeRadius, 1));
    along = inSlab.x;
    limit = min(limit, inSlab.y);
#endif
    for (int stepCount = 0; stepCount < 48 && along <= limit; ++stepCount) {
        vec4 form = formAt(origin + along * direction);
        if (form.w < formTolerance)
            return along;
#if FORM == Form::Torus
        along += form.w;
#else
        // On a convex form Newton's step never overshoots.
        along += form.w / max(-dot(form.xyz, direction), 1e-9);
#endif
    }
    return along <= limit && formAt(origin + along * direction).w < 0.004 ? along : 1e9;
}

// How far a ray from inside goes to leave the form.
float leaveForm(vec3 origin, vec3 direction) {
#if FORM == Form::Torus
    float along = 0.0;
    for (int stepCount = 0; stepCount < 32; ++stepCount)
        along += max(-formAt(origin + along * direction).w, stepCount < 8 ? 0.004 : 0.0);
    return along;
#else
    return max(2.0 - reachForm(origin + 2.0 * direction, -direction, 2.0), 0.0);
#endif
}
