// Moves each pending dart to the middle of its hole, where it is equally far from four things.
//
// The room to a sphere is convex, so it lies above its tangent plane. Each step takes the four nearest sides as planes,
// and goes where the least of them is greatest, less a penalty on the step's length. Near the top that is Newton's
// method.
#include "darts/pending.glsl"

#include "darts/rules.glsl"

uniform uint firstDart;

const int mostSteps = 6;

// A side is the direction away from something, and the room to it. The columns of a mat4 hold the four nearest, in an
// order that does not depend on the order of a cell's list.
const vec4 noSide = vec4(0, 0, 0, 1e9);

void keepIfNear(inout mat4 nearest, vec4 side) {
    for (int place = 0; place < 4; ++place) {
        vec4 held = nearest[place];
        bvec4 before = bvec4(any(bvec2(side.w < held.w, all(bvec2(side.w == held.w, side.x < held.x)))));
        nearest[place] = mix(held, side, before);
        side = mix(side, held, before);
    }
}

mat4 nearestSides(vec3 point) {
    mat4 nearest = mat4(noSide, noSide, noSide, noSide);
    vec3 inwards = mix(vec3(1), vec3(-1), greaterThan(point, 0.5 * gridExtent));
    vec3 toWalls = roomToEachWall(point);
    keepIfNear(nearest, vec4(inwards.x, 0, 0, toWalls.x));
    keepIfNear(nearest, vec4(0, inwards.y, 0, toWalls.y));
    keepIfNear(nearest, vec4(0, 0, inwards.z, toWalls.z));
    uint index;
    for (CellCursor cursor = openCell(cellAt(point)); nextSphere(cursor, index);) {
        vec4 ball = sphereBall(index);
        precise vec3 offset = shortest(point - ball.xyz);
        precise float apart = sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
        precise vec4 side = vec4(offset / max(apart, 1e-6), apart - ball.w - gap);
        keepIfNear(nearest, side * vec4(1, 1, !isFlat, 1));
    }
    return nearest;
}

// None if it is farther than `reach`. A mesh is slow to probe, so the direction is only sought if the room is not as
// `expected`, within `tolerance`.
vec4 containerSide(vec3 point, float reach, vec4 expected, float tolerance) {
    float nudge = 0.05 * landingRadius;
    vec4 rooms = vec4(0);
    bool surprises = false;
    for (int probe = 0; probe < (surprises ? 4 : 1); ++probe) {
        bvec4 chosen = equal(ivec4(1, 2, 3, 0), ivec4(probe));
        rooms = mix(rooms, vec4(containerRoom(point + nudge * vec3(chosen), reach + 2.0 * nudge)), chosen);
        surprises = rooms.w < reach && abs(rooms.w - expected.w) > tolerance;
    }
    vec3 slope = (rooms.xyz - rooms.w) * vec3(1, 1, !isFlat);
    vec3 away = surprises ? slope / max(length(slope), 0.1 * nudge) : expected.xyz;
    return rooms.w < reach ? vec4(away, rooms.w) : noSide;
}

// Solves the dual problem, which weighs the sides; one whose weight would be negative does not hold the dart back.
// Gives the step, and 1 if they hem it in: all four, or three in a plane.
vec4 stepUp(mat4 sides, float stride) {
    vec4 rooms = (transpose(sides)[3] - sides[0].w) / stride;
    mat4 normals = mat4(vec4(sides[0].xyz, 1), vec4(sides[1].xyz, 1), vec4(sides[2].xyz, 1), vec4(sides[3].xyz, 1));
    mat4 products = transpose(normals) * normals;
    vec4 holds = step(rooms, vec4(1));
    vec4 weights = vec4(0);
    for (bool solved = false; !solved;) {
        mat4 system = matrixCompMult(products, outerProduct(holds, holds));
        for (int side = 0; side < 4; ++side)
            system[side][side] += 1.0003 - holds[side];
        mat4 solver = inverse(system);
        vec4 even = solver * holds;
        vec4 uneven = solver * (rooms * holds);
        weights = even * (1.0 + dot(uneven, holds)) / dot(even, holds) - uneven;
        float least = min(min(weights.x, weights.y), min(weights.z, weights.w));
        solved = !(least < -1e-6);
        holds *= solved ? vec4(1) : vec4(notEqual(weights, vec4(least)));
    }
    return vec4(stride * (normals * weights).xyz, dot(holds, holds) >= (isFlat ? 3.0 : 4.0));
}

// `dart.room` comes back as 0 if it is buried, or its hole is too small.
void climb(inout Dart dart) {
    vec3 point = dart.centre;
    vec4 lastWall = noSide; // so that both walls of a crease are known
    float longest = 0.6 * landingRadius;
    float tolerance = 0.0;
    dart.room = 0.0;
    for (int taken = 0; taken < mostSteps; ++taken) {
        mat4 sides = nearestSides(point);
        if (max(sides[0].w, dart.room) < leastRadius)
            return;
        float wanted = wantedRadius(wangUnhash(dart.firstHash), toWorld(point));
        vec4 wall = containerSide(point, min(sides[0].w, wanted) + 2.0 * longest, lastWall, tolerance);
        float room = min(min(sides[0].w, wall.w), min(wanted, mostRoom));
        if (room > dart.room)
            dart = Climber(dart.dart, dart.firstHash, wanted, room, point, 0u);
        if (dart.room < leastRadius || room >= wanted)
            return;

        keepIfNear(sides, wall);
        keepIfNear(sides, dot(wall.xyz, lastWall.xyz) < 0.8 ? lastWall : noSide);
        vec4 move = stepUp(sides, 4.0 * landingRadius);
        float stride = length(move.xyz);
        bool fallsShort = move.w > 0.0 && room + dot(sides[0].xyz, move.xyz) + 0.3 * stride < landingRadius;
        if (!(stride > 0.003 * room) || fallsShort)
            return;
        move.xyz *= min(longest / stride, 1.0);
        point = copyInBlock(point + move.xyz);
        tolerance = 0.3 * length(move.xyz) + 0.01 * landingRadius;
        lastWall = wall;
        lastWall.w += dot(lastWall.xyz, move.xyz);
        longest *= room < dart.room ? 0.5 : 0.9;
    }
}

void main() {
    Team team = joinTeam();
    if (!team.leads)
        return;
    Dart dart = pending[team.item];
    climb(dart);
    noteCutLoops();
    if (!canLand(dart.room, dart.wanted))
        return;
    uint size = uint(clamp(100.0 * log2(dart.room / landingRadius), 0.0, 126.0)) + 1u;
    dart.claim = (size << climberPlaceBits) + ((1u << climberPlaceBits) - 1u - (dart.dart - firstDart));
    pending[team.item] = dart;
    enqueueDart(team.item, dart.room);
}
