// What stands in for the container around a body.
#include "settle/strains.glsl"
#include "settle/walls.glsl"

#include "settle/probes.glsl"

uniform float skin;
