// A dart that holds all its cells has no earlier pending dart near it, so it becomes the sphere that a plain loop would
// make. The others wait for the next round.
#include "darts/pending.glsl"

#include "darts/landings.glsl"

shared bool teamLost[gl_WorkGroupSize.x];
shared uint teamLanding[gl_WorkGroupSize.x];

// Also gives back the cells that it holds. A rival then reads 0 instead of this claim, and has lost just the same.
bool holdsAllCells(Team team, Dart dart, vec3 centre) {
    bool holds = true;
    float reach = claimRadius(dart.room);
    for (BoxWalk walk = walkCells(team, centre, reach); team.busy && walk.more; advance(walk)) {
        if (!ballTouchesCell(centre, reach, cellOf(walk)))
            continue;
        uint word = claimWord(cellOf(walk));
        if (cellWords[word] == claimOf(dart))
            cellWords[word] = 0u;
        else
            holds = false;
    }
    return holds;
}

void main() {
    Team team = joinTeam();
    Dart dart = pending[team.item];
    vec3 point = takeUp(dart);
    float radius = min(dart.wanted, roomFraction * dart.room);
    vec4 ball = vec4(leaned(point, radius), radius);

    teamLost[gl_LocalInvocationID.x] = false;
    barrier();
    if (!holdsAllCells(team, dart, leaned(point, dart.room)))
        teamLost[team.index] = true;
    barrier();

    bool lost = teamLost[team.index];
    if (team.leads && lost)
        enqueueForRound(team.item, dart.room);
    if (team.leads && !lost) {
        uint landing = atomicAdd(landingCount, 1u);
        landings[landing] = Landing(dart.dart, wangUnhash(dart.firstHash));
        balls[spheresBefore + landing] = ball;
        teamLanding[team.index] = landing;
    }
    barrier();

    if (team.busy && !lost)
        listBall(team, ball, spheresBefore + teamLanding[team.index]);
    noteCutLoops();
}
