#include "spheres/cell_teams.glsl"
#include "spheres/sphere_set.glsl"

void main() {
    Team team = joinTeam();
    if (team.busy)
        listBall(team, sphereBall(team.item), team.item);
}
