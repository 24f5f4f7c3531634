// Lists the pairs of bodies that may meet in this tick, each once.
#include "flow/bodies.glsl"
#include "gpu/cut_loops.glsl"
#include "gpu/listing.glsl"
#include "settle/levels.glsl"

layout(std430) restrict writeonly buffer FlowPairs {
    FlowPair pairs[];
};

// Pins have the first right to room, then those that are homing, then each layer in the order of its darts.
uvec3 rankOf(uint index) {
    int life = bodies[index].life;
    return uvec3(life == Life::Pin ? 0u : bodies[index].layer + (life == Life::Homing ? 1u : 256u), bodies[index].dart,
                 index);
}

float massOf(uint index) {
    float claim = claimOf(index).w;
    int life = bodies[index].life;
    return isFixed(life) ? 1e18 : (claim * claim * claim + 1e-6) * (life == Life::Dying ? 0.01 : 1.0);
}

void list(uint one, uint other) {
    uvec3 a = rankOf(one), b = rankOf(other);
    if (a.x + b.x == 0u)
        return;
    bool isEarlier = a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
    uvec2 pair = isEarlier ? uvec2(one, other) : uvec2(other, one);
    uint layer = max(bodies[one].layer, bodies[other].layer);
    vec2 masses = vec2(massOf(pair.x), massOf(pair.y));
    // One that has the better right to its room gives way less.
    masses.x *= ways[layer].takesRoom != 0u || bodies[one].layer != bodies[other].layer ? 6.0 : 1.0;
    float share = isFixed(bodies[pair.y].life) ? -1.0 : masses.y / (masses.x + masses.y);
    uint place = atomicAdd(listedCount, 1u);
    if (place < listRoom)
        pairs[place] = FlowPair(pair.x, pair.y, ways[layer].gap + ways[layer].swell, share);
}

void main() {
    uint index = invocationIndex();
    if (index >= itemCount || haloOf(index).w < 0.0)
        return;
    vec4 halo = haloOf(index);
    int own = levelOf(halo.w);
    uint firstCell = 0u;
    for (int level = 0; level < levelCount; firstCell += cellsIn(ivec3(levels[level++].xyz))) {
        if (level < own || levels[level].x == 0.0)
            continue;
        LevelWalk walk = walkLevel(halo.xyz, halo.w + levels[level].w, levels[level], firstCell);
        do {
            uint other = stepLevel(walk) - 1u;
            vec4 others = haloOf(min(other, bodyCount - 1u));
            if (other < (level == own ? index : bodyCount) && distanceBetween(halo.xyz, others.xyz) < halo.w + others.w)
                list(index, other);
        } while (goesOn(walk));
    }
    noteCutLoops();
}
