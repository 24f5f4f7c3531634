// One function for each row of packing/scene/field_table.cpp, named TYPEField. They are called as shapes.glsl says.
// A path arrives as what was loaded from it, an option as its index, and a curve as its first point's place and its
// number of points.
#include "shapes/enums.hpp"
#include "shapes/worley.glsl"

// The first three layers, if any, warp the probe for the octaves.
vec2 perlinField(Probe at, float scale, uint octaves, float roughness, bool ridges, float warp, uint seed,
                 vec3 offset) {
    Probe base = latticeProbe(at, offset, scale);
    vec3 shift = vec3(0);
    vec3 doubt = vec3(0);
    vec2 sum = vec2(0);
    vec2 weights = vec2(0); // their sum, and that of their squares
    float weight = 1.0;
    float frequency = 1.0;
    for (int layer = warp > 0.0 ? -3 : 0; layer < int(octaves); ++layer) {
        if (layer == 0) {
            base.p += warp * shift;
            base.reach += at.isPoint ? 0.0 : warp * length(doubt);
        }
        vec2 noise =
            gradientNoise(layerProbe(base, frequency, layer), layerSalt(seed, layer), frequency * latticePeriod(scale));
        if (layer < 0) {
            shift = vec3(shift.yz, 0.5 * (noise.x + noise.y));
            doubt = vec3(doubt.yz, 0.5 * (noise.y - noise.x));
        } else {
            sum += weight * (ridges ? negatedBounds(absoluteBounds(noise)) : noise);
            weights += vec2(weight, weight * weight);
            weight *= roughness;
            frequency *= 2.0;
        }
    }
    // Independent octaves add in quadrature, so this keeps the contrast the same for any number of them.
    vec2 value = unitBounds(ridges ? 1.0 + 2.5 * sum / weights.x : 0.5 + 0.9 * sum * inversesqrt(weights.y));
    return at.isPoint ? value.xx : value;
}

vec2 gradientField(Probe at, vec3 from, vec3 to) {
    float span = max(distance(from, to), 1e-15);
    return unitBounds(boundsAround(dot(at.p - from, (to - from) / span), at.reach) / span);
}

vec2 radialField(Probe at, vec3 position, float radius) {
    return unitBounds(boundsAround(distance(at.p, position), at.reach) / radius);
}

// Rightwards and upwards, as seen from an axis's positive side.
vec2 acrossAxis(vec3 p, uint axis) {
    return axis == Axis::X ? vec2(-p.z, p.y) : axis == Axis::Y ? vec2(p.x, -p.z) : p.xy;
}

vec2 woodField(Probe at, vec3 position, uint axis, float spacing, float warp, uint seed) {
    Probe inRings = Probe((at.p - position) / spacing, at.reach / spacing, at.isPoint);
    vec2 bend = warp * gradientNoise(layerProbe(inRings, 0.4, 0), layerSalt(seed, 0), vec3(0));
    vec2 rings = boundsAround(length(acrossAxis(inRings.p, axis)), inRings.reach) + bend;
    vec2 fromRing = absoluteBounds(rings - floor(0.5 * (rings.x + rings.y) + 0.5));
    return smoothstep(0.0, 0.5, fromRing);
}

vec2 distanceField(Probe at, vec2 shape, float range, uint side) {
    return unitBounds((side == SurfaceSide::Both      ? absoluteBounds(shape)
                       : side == SurfaceSide::Outside ? shape
                                                      : negatedBounds(shape)) /
                      range);
}

vec2 constantField(Probe at, float value) {
    return vec2(value);
}

vec2 addField(vec2 a, vec2 b) {
    return min(a + b, 1.0);
}

vec2 multiplyField(vec2 a, vec2 b) {
    return a * b;
}

vec2 divideField(vec2 a, vec2 b) {
    return mix(min(a / max(b.yx, 1e-30), 1.0), vec2(-1), lessThanEqual(b, vec2(0)));
}

vec2 minField(vec2 a, vec2 b) {
    return min(a, b);
}

vec2 maxField(vec2 a, vec2 b) {
    return max(a, b);
}

vec2 mixField(vec2 a, vec2 b, float amount, vec2 field) {
    vec2 least = a + (b - a) * (amount * field.x);
    vec2 most = a + (b - a) * (amount * field.y);
    return unitBounds(vec2(min(least.x, most.x), max(least.y, most.y)));
}

vec2 invertField(Probe at, vec2 field) {
    return 1.0 - field.yx;
}

// Bounds the part of each straight piece that the field's bounds cover. The curve is level beyond its ends.
vec2 remapField(Probe at, vec2 field, uvec2 curve) {
    vec2 result = vec2(1, 0);
    vec2 from = vec2(-1, treeVec4(curve.x).y);
    for (uint point = 0u; point <= curve.y; ++point) {
        vec2 to = point < curve.y ? treeVec4(curve.x + point).xy : vec2(2, from.y);
        vec2 ends = from.y + (to.y - from.y) * unitBounds((field - from.x) / max(to.x - from.x, 1e-20));
        if (field.y >= from.x && field.x < to.x)
            result = vec2(min(result.x, min(ends.x, ends.y)), max(result.y, max(ends.x, ends.y)));
        from = to;
    }
    return unitBounds(result);
}
