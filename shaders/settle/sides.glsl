// What stands in for the container around a body.
#include "settle/strains.glsl"
#include "settle/walls.glsl"

#include "darts/confines.glsl"

uniform float skin;

// Sides are a direction away from a wall, and the room to it from the centre.
struct Sides {
    mat4 found;
    int count;
};

// Like sides are one wall, which must push only once.
void addSide(inout Sides sides, vec3 slope, float room, vec3 fromCentre) {
    if (dot(slope, slope) < 1e-4)
        return;
    vec4 side = vec4(normalize(slope), room - dot(normalize(slope), fromCentre));
    float trust = pow(clamp(length(slope), 0.5, 1.0), 32.0); // a slope that straddles a crease comes out short
    for (int held = 0; held < sides.count; ++held)
        if (dot(normalize(sides.found[held].xyz), side.xyz) > 0.9) {
            sides.found[held] = vec4(sides.found[held].xyz + trust * side.xyz, min(sides.found[held].w, side.w));
            return;
        }
    sides.found[sides.count++] = vec4(trust * side.xyz, side.w);
}
