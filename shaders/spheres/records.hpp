#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

// What a SphereSet holds of a sphere besides its centre and radius.
struct SphereTag {
    uint seed;
    uint layer;
};

// What a sphere that moves or grows is coloured by.
struct Birthplace {
    float x, y, z, radius;
    float index; // in the order of the darts
};

const int maxLayers = 16;

// The words of a cell's list: the count, the first link, a word that is the owner's to use, and the first spheres.
const uint wordsPerCell = 16u;
const uint linkWord = 1u;
const uint spareWord = 2u;
const uint firstSphereWord = 3u;
const uint inlineSpheres = wordsPerCell - firstSphereWord;

} // namespace orbfill::glsl
