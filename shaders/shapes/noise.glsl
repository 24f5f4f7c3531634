#include "shapes/probe.glsl"

// Lattice points are spread by odd multipliers, then mixed by a multiply-xorshift finaliser.
const uvec3 latticeStrides = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

uint mixBits(uint h) {
    h = (h ^ (h >> 16)) * 0x7feb352du;
    h = (h ^ (h >> 15)) * 0x846ca68bu;
    return h ^ (h >> 16);
}

// A field's entry sets this to the size of a block that wraps, and 0 along the axes that do not.
#ifdef FIELDS_TILE
vec3 fieldTile = vec3(0);
#else
const vec3 fieldTile = vec3(0);
#endif

// After how many cells of about this size a lattice must repeat to tile; 0 where it need not.
vec3 latticePeriod(float scale) {
    return sign(fieldTile) * max(round(fieldTile / scale), 1.0);
}

// In the cells of a lattice, which are stretched a little so that a whole number of them spans a tile.
Probe latticeProbe(Probe at, vec3 offset, float scale) {
    vec3 size = mix(vec3(scale), fieldTile / max(latticePeriod(scale), 1.0), greaterThan(fieldTile, vec3(0)));
    return Probe((at.p - offset) / size, at.reach / min(size.x, min(size.y, size.z)), at.isPoint);
}

vec3 repeated(vec3 point, vec3 every) {
    return mix(point, point - every * floor((point + 0.5) / max(every, 1.0)), greaterThan(fieldTile, vec3(0)));
}

uint latticeKey(vec3 point, uint salt) {
    uvec3 spread = uvec3(ivec3(clamp(point, -2e9, 2e9))) * latticeStrides;
    return spread.x + spread.y + spread.z + salt;
}

// Each layer of a noise has a pattern of its own.
uint layerSalt(uint seed, int layer) {
    return mixBits(seed * 16u + uint(layer) + 0x9e3779b9u + (seed >> 28));
}

// Three numbers in -1..1.
vec3 hashedVector(uint h) {
    return vec3((uvec3(h) >> uvec3(0, 10, 20)) & 1023u) / 511.5 - 1.0;
}

// Slope and value of the ramp at one lattice point.
vec4 latticeRamp(uint key, uvec3 strides, vec3 within, uvec3 corner) {
    uvec3 spread = corner * strides;
    vec3 slope = hashedVector(mixBits(key + spread.x + spread.y + spread.z));
    return vec4(slope, dot(slope, within - vec3(corner)));
}

// `fade` is the weight of b and its derivative along `axis`.
vec4 blendRamps(vec4 a, vec4 b, vec2 fade, vec4 axis) {
    return a + (b - a) * fade.x + axis * ((b.w - a.w) * fade.y);
}

// Gradient noise with the quintic fade (Perlin, "Improving Noise", 2002), around 0. Whatever the ramps, its slope stays
// under 4.7 and its curvature under 18, so small balls get Taylor's bound, which is far tighter than the slope's.
vec2 gradientNoise(Probe at, uint salt, vec3 every) {
    vec3 f = fract(at.p);
    vec3 low = repeated(floor(at.p), every);
    uint key = latticeKey(low, salt);
    uvec3 next = latticeStrides * uvec3(1 - ivec3(every) * ivec3(equal(low + 1.0, every)));
    vec3 fade = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    vec3 fadeRate = 30.0 * f * f * (1.0 - f) * (1.0 - f);
    mat3x2 fades = transpose(mat2x3(fade, fadeRate));
    const mat4 axes = mat4(1);
    vec4 a = blendRamps(latticeRamp(key, next, f, uvec3(0, 0, 0)), latticeRamp(key, next, f, uvec3(1, 0, 0)), fades[0],
                        axes[0]);
    vec4 b = blendRamps(latticeRamp(key, next, f, uvec3(0, 1, 0)), latticeRamp(key, next, f, uvec3(1, 1, 0)), fades[0],
                        axes[0]);
    vec4 c = blendRamps(latticeRamp(key, next, f, uvec3(0, 0, 1)), latticeRamp(key, next, f, uvec3(1, 0, 1)), fades[0],
                        axes[0]);
    vec4 d = blendRamps(latticeRamp(key, next, f, uvec3(0, 1, 1)), latticeRamp(key, next, f, uvec3(1, 1, 1)), fades[0],
                        axes[0]);
    vec4 ramp = blendRamps(blendRamps(a, b, fades[1], axes[1]), blendRamps(c, d, fades[1], axes[1]), fades[2], axes[2]);
    if (at.isPoint)
        return ramp.ww;
    float reach = at.reach + 3e-7 * length(at.p);
    return clamp(boundsAround(ramp.w, reach * min(length(ramp.xyz) + 9.0 * reach, 4.7) + 1e-6), -1.5, 1.5);
}

// Layers are shifted against each other, as gradient noise is 0 at every lattice point.
Probe layerProbe(Probe at, float frequency, int layer) {
    return Probe(at.p * frequency + vec3(0.382, 0.618, 0.271) * float(layer + 1), at.reach * frequency, at.isPoint);
}
