#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

// Thomas Wang's 32-bit integer hash.
inline uint wangHash(uint h) {
    h = (h ^ 61u) ^ (h >> 16);
    h *= 9u;
    h ^= h >> 4;
    h *= 0x27d4eb2du;
    return h ^ (h >> 15);
}

inline uint wangUnhash(uint h) {
    h ^= (h >> 15) ^ (h >> 30);
    h *= 0xfb699ca5u;
    h ^= h >> 4;
    h ^= h >> 8;
    h ^= h >> 16;
    h *= 0x38e38e39u;
    return h ^ (h >> 16) ^ 61u;
}

// The three outputs that place a seed along x, y and z.
inline uvec3 centreHashes(uint seed) {
    uint x = wangHash(seed);
    uint y = wangHash(x);
    return uvec3(x, y, wangHash(y));
}

// Voxels on each side of the grid in which no seed's centre lies.
const int gridBorder = 5;

// In voxels. It rounds the same way on the host and in every shader, which keeps packings bit-identical.
inline vec3 centreOfHashes(uvec3 hashes, vec3 gridExtent) {
    PRECISE vec3 centre =
        float(gridBorder) + vec3(hashes) * ((gridExtent - float(2 * gridBorder)) * (1.0F / 4294967296.0F));
    return centre;
}

} // namespace orbfill::glsl
