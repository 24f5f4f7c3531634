// What the passes that settle a batch share.
#define SPHERE_ACCESS
#include "gpu/cut_loops.glsl"
#include "spheres/cell_teams.glsl"

#include "darts/records.hpp"
#include "darts/room.glsl"

layout(std430) restrict buffer PendingDarts {
    Pending pending[];
};

// Two darts whose claims do not meet cannot change each other's radius.
float claimRadius(float room) {
    precise float radius = room + 0.5 * gap;
    return radius;
}

// A cell's spare word holds the highest claim on it, or 0. Earlier darts claim higher.
uint claimWord(ivec3 cell) {
    return cellIndex(cell) * wordsPerCell + spareWord;
}

uint claimOf(Pending dart) {
    return ~dart.dart;
}

void enqueueDart(uint item, float room) {
    enqueueBall(item, max(claimRadius(room), roomFraction * room + cellMargin));
}
