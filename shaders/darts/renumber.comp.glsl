// Gives each sorted sphere its new index in the cell lists. Another's new index may be this one's old, but it does not
// matter which of the two entries is changed: the list ends up the same.
#include "gpu/cut_loops.glsl"
#include "spheres/balls.glsl"
#include "spheres/cell_teams.glsl"

#include "darts/landings.glsl"

void renumberInCell(ivec3 cell, uint from, uint to) {
    uint base = cellIndex(cell) * wordsPerCell;
    uint count = cellWord(base);
    // The newest come last in the cell, and first in its chain.
    for (uint place = min(count, inlineSpheres); place > 0u; --place) {
        uint word = base + firstSphereWord + place - 1u;
        if (cellWords[word] == from) {
            cellWords[word] = to;
            return;
        }
    }
    for (uint link = cellWord(base + linkWord); link != 0u; link = cellLinks[link].y) {
        if (cellLinks[link].x == from) {
            cellLinks[link].x = to;
            return;
        }
    }
}

void main() {
    Team team = joinTeam();
    if (!team.busy)
        return;
    uint index = spheresBefore + landings[team.item].rank;
    vec4 ball = sphereBall(index);
    float reach = ball.w + cellMargin;
    for (BoxWalk walk = walkCells(team, ball.xyz, reach); walk.more; advance(walk))
        if (ballTouchesCell(ball.xyz, reach, walk.at))
            renumberInCell(walk.at, spheresBefore + team.item, index);
    noteCutLoops();
}
