// What the shaders that bake a distance field share. "source.glsl" describes the shape, in its own units:
//     bool  sourceMayCross(vec3 p, float reach)    false only if the surface is not within `reach`
//     float sourceValue(vec3 p)                    negative inside, and 0 on the surface
//     bool  sourceDisc(vec3 p, float cell, out vec4 disc)
//         true if it has settled this cell itself: disc is the outward normal and the offset along it, or all 0
#define WRITES_TREE_WORDS
layout(local_size_x = 64) in;
#include "gpu/cut_loops.glsl"
#include "gpu/invocation.glsl"
#include "shapes/layout_uniforms.glsl"
#include "shapes/surface_tree.glsl"

// The cells whose blocks, or the bricks whose nodes, are being worked on; and those of the next level.
layout(std430) readonly buffer Places {
    ivec4 places[];
};
layout(std430) writeonly buffer NextPlaces {
    ivec4 nextPlaces[];
};
layout(std430) buffer Counters {
    BakeCounts counts;
};

uniform uint endItem;
uniform int level;
uniform uint levelStart;

// The cell of the surface tree that an item stands for.
ivec3 itemCell() {
    return 2 * places[invocationIndex() / 8u].xyz + childCorner(invocationIndex() % 8u);
}

vec3 pointOfCells(vec3 cells) {
    return boundLayout().origin + cells * boundLayout().cell;
}
