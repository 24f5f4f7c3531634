#include "shapes/records.hpp"

// Every node answers for a ball: vec2(least, most) bounds its value over the ball. A ball of reach 0 is a point, and
// both bounds are then the value, so one function serves both. A field's bound is negative if the value may be (least)
// or must be (most) not finite.
struct Probe {
    vec3 p;
    float reach;
    bool isPoint; // a constant at each entry, so that the compiler drops the work that the other case needs
};

const float treeFar = 1e30;

Probe pointProbe(vec3 p) {
    return Probe(p, 0.0, true);
}

// A little larger than asked, so that rounding cannot put a point's value outside the bounds.
Probe ballProbe(vec3 p, float reach) {
    return Probe(p, reach * 1.001 + 2e-6 * length(p) + 1e-20, false);
}

vec2 boundsAround(float value, float change) {
    return vec2(value - change, value + change);
}

vec2 negatedBounds(vec2 bounds) {
    return -bounds.yx;
}

vec2 absoluteBounds(vec2 bounds) {
    return vec2(max(max(bounds.x, -bounds.y), 0.0), max(-bounds.x, bounds.y));
}

vec2 unitBounds(vec2 bounds) {
    return clamp(bounds, 0.0, 1.0);
}

// Carries "not finite" from an operand to a result.
vec2 taintedBounds(vec2 result, vec2 operand) {
    return mix(result, operand, lessThan(operand, vec2(0)));
}

vec3 turnedByQuaternion(vec3 p, vec4 q) {
    return p + 2.0 * cross(q.xyz, cross(q.xyz, p) + q.w * p);
}

// Into a shape's own space. `back` is the inverse rotation; `place` holds the position and 1 / scale.
Probe placedProbe(Probe at, vec4 back, vec4 place) {
    return Probe(turnedByQuaternion(at.p - place.xyz, back) * place.w, at.reach * place.w, at.isPoint);
}
