#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

// A dart that has room so far, and waits for the earlier darts near it.
struct Pending {
    uint dart;
    uint firstHash;
    float wanted;
    float room; // an upper bound that only ever shrinks
};

// One that climbs to the middle of its hole.
struct Climber {
    uint dart;
    uint firstHash;
    float wanted;
    float room;
    vec3 centre;
    uint claim; // its size above its place in the batch
};
const uint climberPlaceBits = 25u;

// One that stands on a surface. Whatever its radius, its centre lies at foot + radius * lean.
struct SurfaceDart {
    uint dart;
    uint firstHash;
    float wanted;
    float room;
    vec4 foot;
    vec4 lean;
};

// A sphere that a batch has made.
struct Landing {
    uint dart;
    uint seed;
};

struct Bucket {
    uint chain; // 1 + a landing, or 0
    uint size;  // after SortRun::AddUp, the sizes of all buckets before it
};

// A cell is cut into this many parts along each edge, and has a bit for each; open_parts.glsl says how they are laid
// out.
const uint partsPerEdge = 4u;
const uint partWordsPerCell = partsPerEdge * partsPerEdge * partsPerEdge / 32u;
const uint partFractionBits = 12u; // of a place that is counted in parts

enum class SortRun { Chain, AddUp, Place };

} // namespace orbfill::glsl
