// Throws some of a layer's darts again, among the bodies as they now are, and lists those that land as embryos. They
// are the darts of the first frame, so none lands where nothing has changed.
#include "flow/bodies.glsl"

#include "darts/aim.glsl"
#include "flow/wanted.glsl"
#include "gpu/cut_loops.glsl"
#include "gpu/listing.glsl"
#include "settle/footing.glsl"
#include "settle/levels.glsl"

layout(std430) restrict writeonly buffer Arrivals {
    FlowBody arrivals[];
};

uniform uint flowingLayer;

// It takes every so many slices, and all darts in each. So they come in order of x, which keeps memory local.
uniform uint firstSlice;
uniform uint sliceSpacing;
uniform uint passCount;
uniform uint dartCount;

uniform vec4 stages[mostStages]; // the dart that ends each, and its least radius
uniform int stageCount;
uniform float roomFraction;
uniform float slackSnugness; // below which a jam has room for one more

struct Around {
    float room;      // among those that it yields to
    float roomToAll; // among all that are staying
    float largest;   // of the later ones within the radius
    vec2 snugness;   // the sum over all those, and their number
};

void consider(inout Around around, FlowBody dart, vec3 centre, float radius, uint other) {
    vec4 claim = claimOf(other);
    float between = distanceBetween(centre, claim.xyz);
    if (between > haloOf(other).w + radius + ways[dart.layer].gap)
        return;
    int life = bodies[other].life;
    uint layer = bodies[other].layer;
    float size = max(claim.w, bodies[other].goal);
    float room = life == Life::Dying || life == Life::Gone ? 1e9 : between - size - ways[max(layer, dart.layer)].gap;
    // It displaces those that would have come after it in a fresh packing: later darts, or the smaller sizes of a mix.
    bool comesAfter = ways[layer].takesRoom != 0u ? bodies[other].dart > dart.dart
                                                  : ways[layer].gravity == 0.0 && size < displacedShare * dart.goal;
    bool yields = isFixed(life) || layer < dart.layer || (layer == dart.layer && !comesAfter);
    around.room = min(around.room, yields ? room : 1e9);
    around.roomToAll = min(around.roomToAll, layer > dart.layer ? 1e9 : room);
    around.largest = max(around.largest, !yields && layer == dart.layer && room < radius ? size : 0.0);
    around.snugness += room < radius && life != Life::Pin ? vec2(bodies[other].snugness, 1) : vec2(0);
}

// Small bodies far from the centre are left for the contest to find. It ends once the room is under `needed`.
Around lookAround(FlowBody dart, vec3 centre, float radius, float needed) {
    Around around = Around(radius, radius, 0.0, vec2(0));
    uint firstCell = 0u;
    for (int level = 0; level < levelCount; ++level)
        firstCell += cellsIn(ivec3(levels[level].xyz));
    for (int level = levelCount - 1; level >= 0 && around.room >= needed; --level) {
        firstCell -= cellsIn(ivec3(levels[level].xyz));
        if (levels[level].x == 0.0)
            continue;
        float reach = min(radius + ways[dart.layer].gap, 3.0 * levels[level].w) + levels[level].w;
        LevelWalk walk = walkLevel(centre, reach, levels[level], firstCell);
        do {
            uint link = stepLevel(walk);
            if (link != 0u)
                consider(around, dart, centre, radius, link - 1u);
        } while (goesOn(walk) && around.room >= needed);
    }
    return around;
}

float leastOfStage(uint dart) {
    int stage = 0;
    while (stage + 1 < stageCount && float(dart) >= stages[stage].x)
        ++stage;
    return stages[stage].y;
}

// Gives whether it lands.
bool land(inout FlowBody dart, inout vec3 centre, FlowWay way) {
    float hole = way.isTight != 0u ? tightHole : 1.0 / roomFraction;
    float least = leastOfStage(dart.dart);
    dart.wallRoom = 1e9;
    dart.goal = mixedSizeCount > 0 ? mixedRadius(dart.draw) : 0.0;
#if ON_SURFACE
    float shell = min(least / 3.0, 4.0);
    if (!standNear(centre, least, playInBlock(0.0, way), shell, shell, dart.footing))
        return false;
#endif
    if (lapsIn(centre - 0.5 * gridExtent) != vec3(0) || roomInBlock(centre, way) < hole * least)
        return false;
    // Nearly all end at the first look, which is the cheapest. The second finds the room, and the third who is in it.
    float radius = hole * least;
    Around around;
    for (int look = 0; look < (way.takesRoom != 0u ? 3 : 2); ++look) {
        around = lookAround(dart, centre, radius, hole * least);
        if (around.room < hole * least)
            return false;
        radius = around.room;
        if (look > 0)
            continue;
        dart.wanted = min(wantedOfBody(dart.seed, dart.draw, centre), way.most);
        if (dart.wanted < least)
            return false;
        if (way.takesRoom == 0u && mixedSizeCount == 0) // as darts' radii are spread
            dart.ratio = least / dart.wanted * pow(1.0 - dart.draw * (1.0 - pow(least / dart.wanted, 3.0)), -1.0 / 3.0);
        least = way.takesRoom != 0u ? least : dart.ratio * dart.wanted;
        radius = dart.ratio * dart.wanted / roomFraction;
#if !ON_SURFACE
        dart.wallRoom = containerRoom(centre, radius + 10.0 * way.least);
#endif
        float walled = min(dart.wallRoom, roomInBlock(centre, way));
        if (walled < hole * least)
            return false;
        radius = way.takesRoom != 0u ? min(radius, walled) : radius;
    }
    radius = around.largest > displacedShare * radius ? around.roomToAll : radius;
    dart.goal = way.takesRoom != 0u ? roomFraction * radius : least;
    dart.ratio = dart.goal / dart.wanted;
    dart.spare = clamp((1.0 - roomFraction) * radius, way.stride, 2.0 * way.stride);
    return way.isTight != 0u ? around.snugness.x <= slackSnugness * around.snugness.y : dart.goal >= least;
}

void main() {
    uint slice = firstSlice + sliceSpacing * (invocationIndex() / passCount);
    uint hash = hashInSlice(slice, firstPlace(sceneOrder, slice) + invocationIndex() % passCount);
    FlowBody dart = FlowBody(vec4(0), vec3(0), 0.0, vec3(0), 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0u,
                             Life::Embryo, 0u, dartOfFirstHash(sceneOrder, hash), flowingLayer, 0u, ivec4(0), 0u, 0u,
                             0u, 0u, 0u, 0u, 0u, 0u);
    if (slice > sliceMask || dart.dart >= dartCount)
        return;
    dart.seed = wangUnhash(hash);
    dart.draw = chanceOf(dart.seed, 0u);
    vec3 centre = centreOfFirstHash(hash);
    if (land(dart, centre, ways[flowingLayer])) {
        dart.home = vec4(centre, dart.goal);
        uint place = atomicAdd(listedCount, 1u);
        if (place < listRoom)
            arrivals[place] = dart;
    }
    noteCutLoops();
}
