#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

struct Origin {
    uint index; // among the darts that landed
    uint seed;
    float radius;
    float clearance; // how much farther than the rest it keeps from the container
};

// How hard a body is pressed, as the last survey found it.
struct Strain {
    uint squeeze;   // its overlaps with swollen neighbours, each over the smaller size, in fixed point
    uint near;      // how many things nearly touch it
    uint worst;     // float bits: twice what it must lose to overlap nothing
    uint leastNear; // float bits: the least size among it and its neighbours
    uint cell;      // in which it is filed
    uint rank;      // 1 + its bin if it is the most squeezed of its neighbours that do not fit, else 0
};
const float squeezeSteps = 65536.0F;

// Sums over the bodies. They are spread over several of these, so that none overflows or is fought over.
struct Tally {
    uint alive;
    uint squeeze; // in steps of the swell
    uint near;
    uint misfits; // those that overlap something, and may not be trimmed by as much
    uint moving;
};
const uint tallySlots = 64u;
const uint rankBins = 1024u;
const float swellSteps = 64.0F;

struct SurveySums {
    Tally tallies[tallySlots];
    uint ranks[rankBins];
};

// The sizes of one level lie within a factor of two.
const int mostLevels = 20;

const uint wallsPerBody = 5u; // four of the container, and the mask's edge

enum class LoadRun { Grow, Sort };
enum class SurveyRun { Rank, Cull, Grow };

} // namespace orbfill::glsl
