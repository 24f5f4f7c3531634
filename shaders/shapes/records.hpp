#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

// Where a grid of cells lies, and where its distance field starts in a buffer of words.
struct FieldLayout {
    vec3 origin;
    float cell;
    ivec3 bricks;
    int levels; // of the surface tree; 0 if there is none
    uint surface;
    uint nodes;
    uint table;
    uint padding;
};

const uint brickNodes = 125u;

// The vec4s of a node of a TriangleTree, in their order.
enum class NodePart { CentreAndRadius, AreaAndSkip, LowAndFirst, HighAndSkip, Count };

// An EdgeTree's boxes hold this many edges, or boxes.
const int edgesPerBox = 16;

// What the passes of a bake count.
struct BakeCounts {
    uint first;
    uint second;
};

} // namespace orbfill::glsl
