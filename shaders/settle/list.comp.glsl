// Lists each body's neighbours, and measures how they press on it.
#include "settle/bodies.glsl"
#include "settle/levels.glsl"
#include "settle/neighbours.glsl"
#include "settle/strains.glsl"

uniform uint mostNeighbours;
uniform float skin; // how far apart neighbours may be, over the smaller size

const float nearGap = 0.2;

struct List {
    uint count;
    uvec4 four;
    uint squeeze;
    uint near;
    float worst;
    float leastSize;
};

void append(inout List list, uint index, uint entry) {
    if (list.count % 4u == 0u && list.count > 0u) {
        if (list.count < mostNeighbours)
            neighbourQuads[(list.count / 4u - 1u) * bodyCount + index] = list.four | uvec4(moreFollow, 0, 0, 0);
        list.four = uvec4(index);
    }
    list.four = mix(list.four, uvec4(entry), equal(uvec4(0, 1, 2, 3), uvec4(list.count++ % 4u)));
}

void consider(inout List list, uint index, vec4 body, uint neighbour, bool isLarger) {
    vec4 other = bodyAt(neighbour);
    float size = min(body.w, other.w);
    precise vec3 apart = shortest(body.xyz - other.xyz);
    precise float overlap = body.w + other.w - sqrt(apart.x * apart.x + apart.y * apart.y + apart.z * apart.z);
    if (overlap < -skin * size || neighbour == index || max(index, neighbour) < pinCount)
        return;
    bool pushed = isLarger && neighbour >= pinCount;
    append(list, index, neighbour | (isLarger ? isAbove : 0u));

    uint squeeze = toSqueeze(overlap + swell * size, size);
    uint near = uint(overlap + swell * size > -nearGap * size);
    float worst = min(index, neighbour) < pinCount ? 2.0 * overlap : overlap; // a pin gives nothing
    list.squeeze += squeeze;
    list.near += near;
    list.worst = max(list.worst, worst);
    list.leastSize = min(list.leastSize, size);
    if (pushed) {
        atomicAdd(strains[neighbour].squeeze, squeeze);
        atomicAdd(strains[neighbour].near, near);
        atomicMax(strains[neighbour].worst, toBits(worst));
        atomicMin(strains[neighbour].leastNear, toBits(size));
    }
}

void searchLevel(inout List list, uint index, vec4 body, vec4 level, uint firstCell, bool isLarger) {
    LevelWalk walk = walkLevel(body.xyz, (1.0 + skin) * body.w + level.w, level, firstCell);
    do {
        uint link = stepLevel(walk);
        if (link != 0u)
            consider(list, index, body, link - 1u, isLarger);
    } while (goesOn(walk));
}

void main() {
    uint index = invocationIndex();
    if (index >= bodyCount)
        return;
    vec4 body = bodyAt(index);
    List list = List(0u, uvec4(index), 0u, 0u, 0.0, body.w);
    int own = body.w > 0.0 ? levelOf(body.w) : levelCount;
    uint firstCell = 0u;
    for (int level = 0; level < levelCount; ++level)
        firstCell += cellsIn(ivec3(levels[level].xyz));
    for (int level = levelCount - 1; level >= 0; --level) {
        firstCell -= cellsIn(ivec3(levels[level].xyz));
        if (level >= own + int(index < pinCount) && levels[level].x > 0.0)
            searchLevel(list, index, body, levels[level], firstCell, level > own);
    }

    // Which of too many were listed is chance. Such a body lists none, and is the first to be culled.
    bool crowded = list.count > mostNeighbours;
    uint lastQuad = crowded ? 0u : (max(list.count, 1u) - 1u) / 4u;
    neighbourQuads[lastQuad * bodyCount + index] = crowded ? uvec4(index) : list.four;
    if (body.w < 0.0)
        return;
    atomicAdd(strains[index].squeeze, list.squeeze + (crowded ? 64u * uint(squeezeSteps) : 0u));
    atomicAdd(strains[index].near, list.near);
    atomicMax(strains[index].worst, toBits(crowded ? 4.0 * body.w : list.worst));
    atomicMin(strains[index].leastNear, toBits(list.leastSize));
}
