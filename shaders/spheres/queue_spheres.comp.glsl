#include "spheres/cell_teams.glsl"
#include "spheres/sphere_set.glsl"

uniform uint firstSphere;
uniform uint endSphere;

void main() {
    uint index = firstSphere + invocationIndex();
    if (index >= endSphere)
        return;
    vec4 ball = sphereBall(index);
    // The cells may cover only a part of the grid.
    if (ballTouchesCell(ball.xyz, ball.w + cellMargin, cellAt(ball.xyz)))
        enqueueBall(index, ball.w + cellMargin);
}
