#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

// A run of the hash chain's first output, both ends included: the seeds of a thin slab across x. The rest is for the
// shader that sweeps it.
struct Span {
    uint first;
    uint last;
    uint table;
    uint bits;
};

// A point whose nearest seed is sought, as hash outputs, in a list of those near one cell.
struct Entry {
    uint x, y, z;
    uint point;
    uint next;
};

struct Match {
    uint point;
    uint seed;
};

} // namespace orbfill::glsl
