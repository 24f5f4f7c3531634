#include "spheres/sphere.glsl"

// Where each of the look's numbers stands in a sphere's chain. Draw 0 is the packer's.
const int turnDraws = 1; // three of them
const int colourDraws = 4;

// The chain, ready for nextRandom() to give that draw.
uint chainAt(uint seed, int draw) {
    uint chain = randomChain(seed);
    for (int skipped = 0; skipped < draw; ++skipped)
        chain = wangHash(chain);
    return chain;
}
