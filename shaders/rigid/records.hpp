#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

// A piece, or a sphere among pieces. Lengths are in voxels.
struct RigidBody {
    vec4 ball;
    vec4 turn;
    vec3 guide; // the direction that its up axis is aligned with
    uint kind;
    vec3 footing;    // the normal of the surface or plane that it keeps to, or 0
    float clearance; // how much farther than the rest it keeps from others
    vec3 velocity;
    float spared; // the share of its weight
    vec3 spin;
    uint dart;
    vec3 foot;  // on the surface
    float lift; // of its centre above that
    float thrownRadius;
    float fullRadius;
    uint size; // which of a mix
    uint padding;
};
const int bodyTexelCount = 8;

// What a body may meet besides another.
const uint theBlock = 0xffffffffu;

// For the rest of a round, two bodies are as far apart as `gap`, plus what they move and turn along these.
struct Contact {
    vec3 normal; // towards the first
    float gap;
    vec3 firstArm;
    uint first;
    vec3 secondArm;
    uint second;
    uvec4 next; // the link to each body's next contact
};

// What the last survey found of a body. Sums are of integers, so the order of the contacts changes no bit.
struct RigidStrain {
    uint link;     // 1 + twice its first contact, + 1 if it is the second body there
    uint squeeze;  // its overlaps with swollen neighbours
    uint contacts; // how many those are
    uint faults;
};
const float stepsPerSwell = 256.0F;

// A fault is blamed on the later of two bodies. With all that are blamed taken out, none is left.
const uint overlapsFault = 1u;
const uint crossesFault = 2u; // by its triangles
const uint blamedForOverlap = 4u;
const uint blamedForCrossing = 8u;

const int mostSizes = 64;

enum class Turning { None, AboutGuide, Free };

} // namespace orbfill::glsl
