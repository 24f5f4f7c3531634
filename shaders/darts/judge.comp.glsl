// Applies the rules to the candidates, once each, and queues those that pass.
#include "darts/pending.glsl"

#include "darts/candidates.glsl"
#include "darts/rules.glsl"
#include "darts/standing.glsl"

uniform uint firstDart;
uniform uint dartCount;

// In rising order: the seeds of pins that lie elsewhere than their darts, which so are not thrown.
uniform usamplerBuffer takenSeeds;
uniform int takenSeedCount;

bool isTaken(uint seed) {
    int first = 0;
    for (int left = takenSeedCount; left > 1; left -= left / 2)
        first += texelFetch(takenSeeds, first + left / 2).x <= seed ? left / 2 : 0;
    return takenSeedCount > 0 && texelFetch(takenSeeds, first).x == seed;
}

void main() {
    uint index = invocationIndex();
    if (index >= candidateCount)
        return;
    uint hash = candidates[index];
    uint dart = dartOfFirstHash(sceneOrder, hash);
    // A sweep throws whole passes, which may overhang the batch.
    if (dart - firstDart >= dartCount || isTaken(wangUnhash(hash)))
        return;

    vec3 centre = centreOfFirstHash(hash);
#if ON_SURFACE
    Dart standing = Dart(dart, hash, 0.0, 0.0, vec4(0), vec4(0));
    stand(standing, centre);
    noteCutLoops();
    if (!canLand(standing.room, standing.wanted))
        return;
    pending[index] = standing;
    enqueueForRound(index, standing.room);
#else
    vec3 world = toWorld(centre);
    float wanted = wantedRadius(wangUnhash(hash), world);
    float room = 0.0;
    // The grid, over which darts land, may be up to a voxel larger than the block.
    if (wanted >= landingRadius && lapsIn(centre - 0.5 * gridExtent) == vec3(0)) {
        // A hair more than is needed, so that rounding never keeps a dart from the radius that it wants.
        room = min(wanted / roomFraction * 1.000001, mostRoom);
        room = min(room, thrownRadius(containerRoom(centre, fullRadius(room))));
        room = min(room, nearbyRoom(centre));
    }
    noteCutLoops();
    if (CLIMBS != 0 ? !isEnough(room) : !canLand(room, wanted))
        return;
#if CLIMBS
    pending[index] = Climber(dart, hash, wanted, room, centre, 0u);
#else
    pending[index] = Pending(dart, hash, wanted, room);
#endif
    enqueueForRound(index, room);
#endif
}
