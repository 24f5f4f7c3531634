// What the passes that resolve a batch share.
#define SPHERE_ACCESS
#include "gpu/cut_loops.glsl"
#include "spheres/cell_teams.glsl"

#include "darts/records.hpp"
#include "darts/room.glsl"

// takeUp() gives the point from which a dart's room is measured, and sets its lean.
#if CLIMBS
#define Dart Climber

vec3 takeUp(Dart dart) {
    return dart.centre;
}

uint claimOf(Dart dart) {
    return dart.claim;
}
#else
#if ON_SURFACE
#define Dart SurfaceDart

vec3 takeUp(Dart dart) {
    lean = dart.lean.xyz;
    return dart.foot.xyz;
}
#else
#define Dart Pending

vec3 takeUp(Dart dart) {
    return centreOfFirstHash(dart.firstHash);
}
#endif

// Earlier darts claim higher.
uint claimOf(Dart dart) {
    return ~dart.dart;
}
#endif

layout(std430) restrict buffer PendingDarts {
    Dart pending[];
};

uniform bool landsWhole;

bool canLand(float room, float wanted) {
    precise float taken = roomFraction * room;
    return taken >= (landsWhole ? max(wanted, landingRadius) : landingRadius);
}

vec3 leaned(vec3 foot, float radius) {
    precise vec3 centre = foot + radius * lean;
    return ON_SURFACE != 0 ? copyInBlock(centre) : foot;
}

// Two darts whose claims do not meet cannot change each other's radius.
float claimRadius(float room) {
    precise float radius = room + 0.5 * gap;
    return radius;
}

// A cell's spare word holds the highest claim on it, or 0.
uint claimWord(ivec3 cell) {
    return cellIndex(cell) * wordsPerCell + spareWord;
}

void enqueueDart(uint item, float room) {
    enqueueBall(item, max(claimRadius(room), roomFraction * room + cellMargin) + length(lean) * room);
}

// For the first pass of a round. A dart climbs alone.
void enqueueForRound(uint item, float room) {
    if (CLIMBS != 0)
        enqueue(item, 0.0);
    else
        enqueueDart(item, room);
}
