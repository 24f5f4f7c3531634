// Rotations, as unit quaternions with w last.
#include "spheres/sphere.glsl"

mat3 matrixOf(vec4 q) {
    mat3 skew = mat3(0, q.z, -q.y, -q.z, 0, q.x, q.y, -q.x, 0);
    return mat3(2.0 * q.w * q.w - 1.0) + 2.0 * (outerProduct(q.xyz, q.xyz) + q.w * skew);
}

// Even over all rotations (Shoemake, "Uniform random rotations", 1992). It takes three draws.
vec4 randomTurn(inout uint chain) {
    float split = nextRandom(chain);
    float first = radians(360.0) * nextRandom(chain);
    float second = radians(360.0) * nextRandom(chain);
    return vec4(sqrt(1.0 - split) * vec2(sin(first), cos(first)), sqrt(split) * vec2(sin(second), cos(second)));
}

vec4 turnAfter(vec4 second, vec4 first) {
    return normalize(vec4(second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
                          second.w * first.w - dot(second.xyz, first.xyz)));
}

// By as many radians as the axis is long.
vec4 turnAbout(vec3 axis) {
    float angle = max(length(axis), 1e-9);
    return vec4(axis * (angle < 0.01 ? 0.5 : sin(0.5 * angle) / angle), cos(0.5 * angle));
}

vec3 squareTo(vec3 direction) {
    return normalize(cross(direction, abs(direction.z) < 0.6 ? vec3(0, 0, 1) : vec3(1, 0, 0)));
}

// The least that takes one unit vector to another.
vec4 turnBetween(vec3 from, vec3 to) {
    float sum = 1.0 + dot(from, to);
    return sum < 1e-6 ? vec4(squareTo(from), 0) : normalize(vec4(cross(from, to), sum));
}
