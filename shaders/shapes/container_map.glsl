// Set by ContainerMap::bind(). Lengths are in world units. The map covers the block.
#include "shapes/brick_map.glsl"
#include "shapes/layout_uniforms.glsl"

layout(std430) readonly buffer ContainerWords {
    uint containerWords[];
};
uniform bool hasContainerMap;

uint containerWord(uint address) {
    return containerWords[address];
}

DEFINE_NODE_READER(containerNodeBox, containerWord)

// Smooth near the surface; away from it, never more than the true distance.
float containerMapDistance(vec3 p) {
    if (!hasContainerMap)
        return -treeFar;
    NodeBox box = containerNodeBox(boundLayout(), mapCellsOf(boundLayout(), p));
    float blended = interpolatedDistance(box);
    vec2 bounds = nodeBounds(box);
    return (box.level == 0 ? blended : blended > 0.0 ? bounds.x : bounds.y) * boundLayout().cell;
}

// The further cell is for meshes, whose own cells may be larger than the map's.
float containerMapDepthBound(vec3 p, float reach) {
    if (!hasContainerMap)
        return treeFar;
    FieldLayout field = boundLayout();
    return -mapBounds(containerNodeBox(field, mapCellsOf(field, p)), reach / field.cell + 1.0).x * field.cell;
}
