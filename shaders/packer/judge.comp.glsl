// Applies the rules to the candidates, once each, and queues those that pass.
#include "packer/pending.glsl"

#include "packer/candidates.glsl"
#include "packer/rules.glsl"

uniform uint firstDart;
uniform uint dartCount;

void main() {
    uint index = invocationIndex();
    if (index >= candidateCount)
        return;
    uint hash = candidates[index];
    uint dart = dartOfFirstHash(sceneDartOrder(), hash);
    // A sweep throws whole passes, which may overhang the batch.
    if (dart - firstDart >= dartCount)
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
