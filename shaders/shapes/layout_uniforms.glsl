#include "shapes/probe.glsl"

// Set by FieldLayout::bind().
uniform vec4 mapOriginAndCell;
uniform ivec3 mapBricks;
uniform int mapLevels;
uniform uvec3 mapStarts;

FieldLayout boundLayout() {
    return FieldLayout(mapOriginAndCell.xyz, mapOriginAndCell.w, mapBricks, mapLevels, mapStarts.x, mapStarts.y,
                       mapStarts.z, 0u);
}
