// Random numbers that depend only on the pixel, the sample and their use, so that any tiling gives the same picture.
// Each pair is a shuffled, scrambled Sobol sequence (Burley, "Practical hash-based Owen scrambling", 2020), shifted by
// pixel (Georgiev and Fajardo, "Blue-noise dithered sampling", 2016).
#include "spheres/hash.hpp"

const float pi = 3.14159265359;

// Each bit is flipped by a hash of those below it.
uint flipUpwards(uint bits, uint key) {
    bits += key;
    bits ^= bits * 0x6c50b47cu;
    bits ^= bits * 0xb82f1e52u;
    bits ^= bits * 0xc7afe638u;
    return bits ^ bits * 0x8d22f6e6u;
}

// The two coordinates of a Sobol point, lowest bit first.
uvec2 sobolBits(uint index) {
    uint second = index ^ (index >> 16);
    second ^= (second & 0xff00ff00u) >> 8;
    second ^= (second & 0xf0f0f0f0u) >> 4;
    second ^= (second & 0xccccccccu) >> 2;
    second ^= (second & 0xaaaaaaaau) >> 1;
    return uvec2(index, second);
}

vec2 toUnitSquare(uvec2 bits) {
    return vec2(bits >> 8) * exp2(-24.0);
}

// Within a pixel. Sample 0 is at its centre.
vec2 pixelOffset(uint sampleIndex) {
    return toUnitSquare(bitfieldReverse(sobolBits(sampleIndex)) + 0x80000000u);
}

struct Sampler {
    uvec2 pixel;
    uint index;
    uint draws;
};

vec2 nextPair(inout Sampler random) {
    uint key = ++random.draws * 0x9e3779b9u;
    uvec2 bits = sobolBits(bitfieldReverse(flipUpwards(bitfieldReverse(random.index), key)));
    bits = bitfieldReverse(uvec2(flipUpwards(bits.x, key >> 7), flipUpwards(bits.y, key >> 13)));
    // The first two pairs matter most, and get lattices that spread evenly over neighbouring pixels.
    uvec2 pixel = random.draws == 1u ? random.pixel : random.pixel.yx;
    uvec2 shift = pixel.x * uvec2(0xc13fa9a9u, 0x8e1c3f4bu) + pixel.y * uvec2(0x91e10da5u, 0x4f1bbcdcu);
    if (random.draws > 2u)
        shift = wangHash(shift.x ^ key) * uvec2(1u, 0x2c1b3c6du);
    return toUnitSquare(bits + shift);
}

// A single number, for less work. It is not spread evenly over neighbouring pixels.
float nextLot(inout Sampler random) {
    uint key = wangHash(random.pixel.x ^ random.pixel.y << 16 ^ ++random.draws * 0x9e3779b9u);
    return toUnitSquare(uvec2(flipUpwards(bitfieldReverse(random.index), key) + key * 0x2c1b3c6du)).x;
}

// Whether an event of this chance happens. Either way `draw` is stretched back over 0..1, to be used again.
bool happens(float chance, inout float draw) {
    bool happened = draw < chance;
    draw = min(happened ? draw / chance : (draw - chance) / (1.0 - chance), 0.9999999);
    return happened;
}

vec2 onCircle(float turns) {
    return vec2(cos(2.0 * pi * turns), sin(2.0 * pi * turns));
}

// A rotation that takes Z to `axis` (Duff et al., "Building an orthonormal basis, revisited", 2017).
mat3 frameAround(vec3 axis) {
    float side = axis.z >= 0.0 ? 1.0 : -1.0;
    float a = -1.0 / (side + axis.z);
    float b = axis.x * axis.y * a;
    return mat3(vec3(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x),
                vec3(b, side + axis.y * axis.y * a, -axis.y), axis);
}
