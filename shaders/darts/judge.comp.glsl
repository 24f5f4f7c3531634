// Applies the rules to the candidates, once each, and queues those that pass.
#include "darts/pending.glsl"

#include "darts/candidates.glsl"
#include "darts/rules.glsl"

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
    vec3 world = toWorld(centre);
    float wanted = wantedRadius(wangUnhash(hash), world);
    float room = 0.0;
    if (wanted >= leastRadius) {
        // A hair more than is needed, so that rounding never keeps a dart from the radius that it wants.
        room = wanted / roomFraction * 1.000001;
        room = min(room, containerShapeDepth(world, room * voxelEdge) / voxelEdge);
        room = min(room, nearbyRoom(centre));
    }
    noteCutLoops();
    if (isEnough(room)) {
        pending[index] = Pending(dart, hash, wanted, room);
        enqueueDart(index, room);
    }
}
