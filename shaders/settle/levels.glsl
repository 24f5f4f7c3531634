// A grid for each level of sizes, whose cells chain the bodies centred in them. A link is 1 + a body, or 0.
#include "settle/bodies.glsl"

layout(std430) restrict buffer Heads {
    uint heads[];
};
layout(std430) restrict buffer Links {
    uint links[];
};

uniform vec4 levels[mostLevels]; // the cells along each axis, and the greatest size
uniform int levelCount;
uniform float firstLevelSize; // the least
uniform vec3 blockSize;

int levelOf(float size) {
    return clamp(findMSB(uint(size / firstLevelSize)), 0, levelCount - 1);
}

uint cellsIn(ivec3 count) {
    return uint(count.x * count.y * count.z);
}

// Not held within the block.
ivec3 cellAt(vec3 point, ivec3 count) {
    return ivec3(floor(((point - 0.5 * gridExtent) / blockSize + 0.5) * vec3(count)));
}

uint cellIndex(ivec3 cell, ivec3 count) {
    return uint((cell.z * count.y + cell.y) * count.x + cell.x);
}
