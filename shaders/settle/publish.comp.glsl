// Makes landings of the bodies, each trimmed by as much as it overlaps, so that any moment of settling is an exact
// packing.
#include "settle/strains.glsl"

#include "darts/landings.glsl"
#include "settle/origins.glsl"

layout(std430) restrict writeonly buffer LandedBalls {
    vec4 landedBalls[];
};

void main() {
    uint index = pinCount + invocationIndex();
    if (index >= bodyCount)
        return;
    vec4 body = bodyAt(index);
    Origin origin = origins[index];
    float radius = (scale < 1.0 ? body.w - halfGap : origin.radius) - trimOf(strains[index]);
    if (body.w < 0.0 || radius < 0.25)
        return;
    uint landing = atomicAdd(landingCount, 1u);
    landings[landing] = Landing(origin.index, origin.seed);
    landedBalls[spheresBefore + landing] = vec4(body.xyz, radius);
}
