// Text and outlines. `image` is the first word of an OutlineField and its size. `lattice` is its first point, its cell,
// and the length of its unit.
#include "shapes/shapes.glsl"
#include "shapes/words.glsl"

float outlineDistance(vec2 p, uvec3 image, vec4 lattice) {
    vec2 cells = (p / lattice.w - lattice.xy) / lattice.z;
    vec2 held = clamp(cells, vec2(0), vec2(image.yz) - 1.0);
    uvec2 corner = min(uvec2(held), image.yz - 2u);
    uint at = image.x + corner.y * image.y + corner.x;
    vec4 nodes =
        uintBitsToFloat(uvec4(treeWord(at), treeWord(at + 1u), treeWord(at + image.y), treeWord(at + image.y + 1u)));
    vec2 share = held - vec2(corner);
    vec2 row = mix(nodes.xy, nodes.zw, share.y);
    float within = mix(row.x, row.y, share.x);
    return lattice.w * (held == cells ? within : length(vec2(within, lattice.z * distance(held, cells))));
}

vec2 extrudedShape(Probe at, uvec3 image, vec4 lattice, float depth, float rounding) {
    float edge = min(rounding, 0.5 * depth);
    vec2 beyond = vec2(outlineDistance(at.p.xy, image, lattice), abs(at.p.z) - 0.5 * depth) + edge;
    // Within a cell, the blend of its corners can be steeper than a distance.
    float reach = min(1.42 * at.reach, at.reach + 1.42 * lattice.z * lattice.w);
    return boundsAround(cornerDistance(vec3(beyond, -treeFar)) - edge, reach);
}
