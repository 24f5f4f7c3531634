#include "spheres/cell_teams.glsl"
#include "spheres/sphere_set.glsl"

uniform uint firstSphere;
uniform uint endSphere;

void main() {
    uint index = firstSphere + invocationIndex();
    if (index < endSphere)
        enqueueBall(index, spheres[index].radius + cellMargin);
}
