// A grid for each level of sizes, whose cells chain the bodies centred in them. A link is 1 + a body, or 0.
#include "settle/records.hpp"
#include "spheres/wrap.glsl"

layout(std430) restrict buffer Heads {
    uint heads[];
};
layout(std430) restrict buffer Links {
    uint links[];
};
uniform usamplerBuffer headTexels;
uniform usamplerBuffer linkTexels;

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

uint cellOf(vec4 body) {
    uint cell = 0u;
    int own = levelOf(body.w);
    for (int level = 0; level < levelCount; ++level) {
        ivec3 count = ivec3(levels[level].xyz);
        uint within = cellIndex(min(max(cellAt(body.xyz, count), 0), count - 1), count);
        cell += level < own ? cellsIn(count) : level == own ? within : 0u;
    }
    return cell;
}

// One loop steps through cells and chains alike, so that invocations with short chains do not wait for the others:
//     do link = stepLevel(walk); while (goesOn(walk));
struct LevelWalk {
    ivec3 at, low, last, count;
    uint firstCell;
    uint link;
};

LevelWalk walkLevel(vec3 centre, float reach, vec4 level, uint firstCell) {
    ivec3 count = ivec3(level.xyz);
    ivec3 low = cellAt(centre - reach, count);
    ivec3 high = cellAt(centre + reach, count);
    bvec3 wraps = greaterThan(period, vec3(0));
    ivec3 last = mix(min(max(high, 0), count - 1), min(high, low + count - 1), wraps);
    low = mix(min(max(low, 0), count - 1), low, wraps);
    ivec3 laps = count * ivec3(floor((vec3(low) + 0.5) / level.xyz));
    return LevelWalk(low - laps, low - laps, last - laps, count, firstCell, 0u);
}

// Gives a link, which is 0 in an empty cell.
uint stepLevel(inout LevelWalk walk) {
    bool opensCell = walk.link == 0u;
    ivec3 cell = walk.at - walk.count * ivec3(greaterThanEqual(walk.at, walk.count));
    uint link = opensCell ? texelFetch(headTexels, int(walk.firstCell + cellIndex(cell, walk.count))).x : walk.link;
    walk.at.x += int(opensCell);
    walk.at.xy = walk.at.x > walk.last.x ? ivec2(walk.low.x, walk.at.y + 1) : walk.at.xy;
    walk.at.yz = walk.at.y > walk.last.y ? ivec2(walk.low.y, walk.at.z + 1) : walk.at.yz;
    walk.link = link != 0u ? texelFetch(linkTexels, int(link - 1u)).x : 0u;
    return link;
}

bool goesOn(LevelWalk walk) {
    return walk.link != 0u || walk.at.z <= walk.last.z;
}
