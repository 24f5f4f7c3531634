// Written in what GLSL and C++ have in common: packing/spheres/seed.cpp compiles this same text.

// Thomas Wang's 32-bit integer hash.
uint wangHash(uint h) {
    h = (h ^ 61u) ^ (h >> 16);
    h *= 9u;
    h ^= h >> 4;
    h *= 0x27d4eb2du;
    return h ^ (h >> 15);
}

uint wangUnhash(uint h) {
    h ^= (h >> 15) ^ (h >> 30);
    h *= 0xfb699ca5u;
    h ^= h >> 4;
    h ^= h >> 8;
    h ^= h >> 16;
    h *= 0x38e38e39u;
    return h ^ (h >> 16) ^ 61u;
}

// The three outputs that place a seed along x, y and z.
uvec3 centreHashes(uint seed) {
    uint x = wangHash(seed);
    uint y = wangHash(x);
    return uvec3(x, y, wangHash(y));
}
