// Throws darts that are pieces. It tests a few points of each, and lists those that a survey should look at closely.
#include "rigid/standing.glsl"

#include "darts/dart_order.hpp"
#include "darts/shrink.glsl"
#include "darts/wanted.glsl"
#include "gpu/listing.glsl"
#include "settle/levels.glsl"

layout(std430) restrict writeonly buffer Thrown {
    RigidBody thrown[];
};
uniform DartOrder sceneOrder;
uniform uint firstDart;
uniform float landingRadius;
uniform float roomFraction;
uniform bool landsWhole;
uniform float surfaceShell;

uniform vec4 kindChances[maxPieces]; // up to and with each; its kind; its up axis
uniform int kindCount;
uniform vec4 sizeChances[mostSizes]; // likewise; its least and its greatest radius
uniform int sizeCount;
uniform float mostTilt;
uniform bool spins;

vec4 turnOfDart(inout uint chain, vec3 guide, int upAxis) {
    if (alignment == Alignment::Random)
        return randomTurn(chain);
    vec4 turn = turnBetween(vec3(equal(ivec3(0, 1, 2), ivec3(upAxis % 3))) * (upAxis < 3 ? 1.0 : -1.0), vec3(0, 1, 0));
    turn = turnAfter(turnAbout(vec3(0, spins ? radians(360.0) * nextRandom(chain) : 0.0, 0)), turn);
    float heading = radians(360.0) * nextRandom(chain);
    float tilt = 2.0 * asin(sqrt(nextRandom(chain)) * sin(0.5 * mostTilt)); // even over the cap
    turn = turnAfter(turnAbout(tilt * vec3(cos(heading), 0, sin(heading))), turn);
    return turnAfter(turnBetween(vec3(0, 1, 0), guide), turn);
}

vec4 coreOf(Placed body) {
    vec4 core = body.radius * kindPart(body.kind, KindPart::Core);
    return vec4(body.centre + body.turn * core.xyz, core.w);
}

// Whether its core, and then the tips of its patches, keep clear of another.
bool keepsClear(Placed body, Placed other, bool withTips) {
    Field field = fieldOf(other.kind);
    ivec2 patches = patchesOf(body.kind, false);
    vec4 probe = coreOf(body);
    for (int which = 0; distanceFrom(other, field, probe.xyz) >= probe.w + gap; ++which) {
        if (!withTips || which == patches.y)
            return true;
        probe = vec4(body.centre + body.turn * (body.radius * patchTip(patches, which)), 0);
    }
    return false;
}

bool staysInside(Placed dart) {
    ivec2 patches = patchesOf(dart.kind, false);
    vec4 core = coreOf(dart);
    for (int which = -2; which < patches.y; ++which) {
        vec4 probe = which == -2   ? core
                     : which == -1 ? vec4(dart.centre, 1.05 * dart.radius)
                                   : vec4(dart.centre + dart.turn * (dart.radius * patchTip(patches, which)), 0);
        bool isInside = blockRoom(probe.xyz - 0.5 * gridExtent) >= probe.w &&
                        (ON_SURFACE == 1 || containerRoom(probe.xyz, 1.01 * probe.w + 1e-3) > probe.w);
        if (isInside == (which == -1))
            return isInside;
    }
    return true;
}

bool meetsNone(Placed dart, bool withTips) {
    const uint mostCells = 1000u; // those that are far smaller are left to the survey
    vec4 probe = withTips ? vec4(dart.centre, dart.radius) : coreOf(dart);
    bool isClear = true;
    uint firstCell = 0u;
    for (int level = 0; level < levelCount && isClear; firstCell += cellsIn(ivec3(levels[level++].xyz))) {
        if (levels[level].x == 0.0)
            continue;
        LevelWalk walk = walkLevel(probe.xyz, probe.w + levels[level].w + gap, levels[level], firstCell);
        for (bool more = cellsIn(walk.last - walk.low + 1) <= mostCells; more && isClear;) {
            // Each dart first finds a neighbour, so that darts test theirs together.
            uint other = ~0u;
            while (more && other == ~0u) {
                other = stepLevel(walk) - 1u;
                more = goesOn(walk);
                vec4 ball = ballOf(other == ~0u ? 0u : other);
                other = length(shortest(probe.xyz - ball.xyz)) < probe.w + ball.w + gap ? other : ~0u;
            }
            if (other != ~0u)
                isClear = keepsClear(dart, placedAt(other), withTips) &&
                          (!withTips || keepsClear(placedAt(other), dart, true));
        }
    }
    return isClear;
}

void main() {
    if (invocationIndex() >= itemCount)
        return;
    uint dart = firstDart + invocationIndex();
    uint seed = wangUnhash(firstHashOfDart(sceneOrder, dart));
    vec3 place = seedCentre(seed);
    place.z = isFlat ? 0.5 * gridExtent.z : place.z;
    vec3 footing = vec3(0, 0, isFlat);
#if ON_SURFACE
    for (int taken = 0; taken < (footIsExact ? 1 : 3); ++taken) {
        Foot foot = footOf(place, surfaceShell);
        if (!foot.found || foot.pastRim || isBuried(foot))
            return;
        place = foot.point;
        footing = foot.normal;
    }
#endif
    float wanted = wantedRadius(seed, toWorld(place));
    if (wanted < landingRadius || lapsIn(place - 0.5 * gridExtent) != vec3(0))
        return;

    uint chain = wangHash(seed ^ 0x5bd1e995u); // apart from the look's numbers
    int kind = 0, size = 0;
    for (float draw = nextRandom(chain); kind + 1 < kindCount && draw >= kindChances[kind].x;)
        ++kind;
    for (float draw = nextRandom(chain); size + 1 < sizeCount && draw >= sizeChances[size].x;)
        ++size;
    wanted = sizeCount > 0 ? thrownRadius(mix(sizeChances[size].y, sizeChances[size].z, nextRandom(chain))) : wanted;
    vec3 guide = guideAt(place, wanted, footing);
    vec4 turn = turnOfDart(chain, guide, int(kindChances[kind].z));
    Placed placed = Placed(place, 0.0, matrixOf(turn), uint(kindChances[kind].y));

    // It tries the least radius, then the wanted one, and then halves the range between what fits and what does not.
    float fits = 0.0, fails = wanted, lift = 0.0;
    for (int trial = 0; trial < 7 && fits < wanted; ++trial) {
        float radius = trial == 0 && !landsWhole ? landingRadius : trial < 2 ? wanted : sqrt(fits * fails);
        radius = trial == 6 ? max(0.95 * fits, landingRadius) : radius; // as the few points miss some meetings
        float tried = 0.0;
#if ON_SURFACE
        tried = liftOf(place, footing, placed.turn, placed.kind, radius);
#endif
        placed.centre = place + min(tried, radius) * footing;
        placed.radius = radius / roomFraction;
        bool isClear = tried < 1e8 && staysInside(placed);
        for (int pass = 0; pass < 2 && isClear && bodyCount > 0u; ++pass)
            isClear = meetsNone(placed, pass == 1);
        if (!isClear && trial == 0)
            return;
        fits = isClear ? radius : fits;
        lift = isClear ? tried : lift;
        fails = isClear ? fails : radius;
    }
    uint slot = atomicAdd(listedCount, 1u);
    if (slot < listRoom)
        thrown[slot] = RigidBody(vec4(copyInBlock(place + lift * footing), fits), turn, guide, placed.kind, footing,
                                 0.0, vec3(0), 0.0, vec3(0), dart, place, lift, fits, fullRadius(fits), uint(size), 0u);
}
