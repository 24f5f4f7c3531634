// Measures each pending dart against the spheres so far and, if it still has room, claims the cells that it touches.
#include "darts/pending.glsl"

// The least room that any member of a team has found, as bits: floats that are not negative sort as their bits do.
shared uint teamRooms[gl_WorkGroupSize.x];

// Any sphere that leaves less room than this is listed in a cell within the distance returned.
float searchDistance(float room) {
    return max((1.0 + length(lean)) * room + gap - cellMargin, 0.0);
}

// Searches ever larger boxes, as the bound on the room may be far too high. All members walk the same boxes, so
// whichever stops first, each has by then done its share of a box that is large enough.
void measure(Team team, vec3 centre, float room) {
    float farthest = searchDistance(room);
    float reach = cellEdge;
    for (bool searching = team.busy; searching; reach *= 2.0) {
        for (BoxWalk walk = walkCells(team, centre, min(reach, farthest)); walk.more; advance(walk))
            if (ballTouchesCell(centre, searchDistance(room), cellOf(walk)))
                room = roomInCell(centre, cellOf(walk), room);
        room = min(room, uintBitsToFloat(atomicMin(teamRooms[team.index], floatBitsToUint(room > 0.0 ? room : 0.0))));
        searching = room > 0.0 && isEnough(room) && searchDistance(room) > reach;
    }
}

void main() {
    Team team = joinTeam();
    Dart dart = pending[team.item];
    vec3 centre = takeUp(dart);

    teamRooms[gl_LocalInvocationID.x] = floatBitsToUint(exp2(100.0));
    barrier();
    measure(team, centre, dart.room);
    barrier();
    float room = uintBitsToFloat(teamRooms[team.index]);
    if (!team.busy || !canLand(room, dart.wanted))
        return;

    centre = leaned(centre, room);
    float reach = claimRadius(room);
    for (BoxWalk walk = walkCells(team, centre, reach); walk.more; advance(walk))
        if (ballTouchesCell(centre, reach, cellOf(walk)))
            atomicMax(cellWords[claimWord(cellOf(walk))], claimOf(dart));
    noteCutLoops();
    if (team.leads) {
        pending[team.item].room = room;
        enqueueDart(team.item, room);
    }
}
