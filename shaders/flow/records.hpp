#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

// An embryo has landed but does not show yet. One that is homing is on its way back to where a loop began.
enum class Life { Gone, Embryo, Alive, Dying, Homing, Pin };

// A sphere that flows. Lengths are in voxels.
struct FlowBody {
    vec4 home; // its centre and radius when it came; for a founder, in the grid of the first frame
    vec3 velocity;
    float spared; // the share of its weight
    vec3 footing; // the normal of the surface that it keeps to
    float wallRoom;

    float shown;   // its radius in the last frame
    float desired; // what that is to become, room allowing
    float goal;    // what it is on its way to
    float wanted;  // by the rules, where it is

    float ratio;    // of its goal to that
    float spare;    // the room that it leaves untaken
    float draw;     // in 0..1: which of a mix of sizes it has
    float foreseen; // how much nearer a wall is about to come

    float stress; // how much it has lately been squeezed
    float snugness;
    uint age; // in frames
    int life;

    uint seed;
    uint dart;
    uint layer;
    uint slot;

    // What its pairs find. These are integers, so the order of the pairs changes no bit.
    ivec4 pushes; // the sum, and how many
    uint deepest;
    uint room;
    uint limit; // on its shown radius
    uint nearness;
    uint isRivalled;
    uint isFounder;
    uint carrier; // which shape of the container it rides with
    uint padding;
};

// How a layer flows. Lengths are in voxels, and times are steps.
struct FlowWay {
    vec3 halfBlock; // far away along an axis without walls
    float gap;
    float least;
    float most;
    float stride; // how far a body may move in a tick
    float swell;
    float gravity;
    float inertia;
    float tolerance; // the share of its radius that a body may lack for good
    uint endDart;    // later ones are to go
    uint takesRoom;  // as a dart does; or else it keeps its size
    uint isTight;
    uint isFlat;
    uint padding;
};

struct FlowPair {
    uint earlier;
    uint later;
    float apart;        // how far they push their surfaces from each other
    float earlierShare; // of that push; negative if neither can be moved
};

// What the host reads of each body. One that is dying has no goal, and one that is gone a negative one.
struct FlowOutcome {
    float x, y, z, radius;
    float goal;
};

const int mostStages = 128;
const int mostCarriers = 16;

enum class SenseRun { Before, After };

} // namespace orbfill::glsl
