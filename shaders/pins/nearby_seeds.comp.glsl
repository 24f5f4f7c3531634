#include "pins/sweep.glsl"

// Reports every seed within `reach` of a target. Each span has a table of 2^bits by 2^bits cells over y and z, whose
// words head lists of the targets near them. Entry 0 is unused, and ends a list.
struct Entry {
    uint x, y, z; // the target, as hash outputs
    uint target;
    uint next;
};

layout(std430) readonly buffer Heads {
    uint heads[];
};
layout(std430) readonly buffer Entries {
    Entry entries[];
};
layout(std430) buffer Matches {
    uint matchCount;
    uint padding;
    uvec2 matches[]; // target and seed
};
uniform uint capacity;
uniform vec3 reachesPerHash;

void visit(Span span, uvec3 hashes) {
    uvec2 cell = hashes.yz >> (32u - span.bits);
    for (uint at = heads[span.table + (cell.x << span.bits) + cell.y]; at != 0u;) {
        Entry entry = entries[at];
        vec3 apart = vec3(ivec3(hashes - uvec3(entry.x, entry.y, entry.z))) * reachesPerHash;
        if (dot(apart, apart) <= 1.0) {
            uint slot = atomicAdd(matchCount, 1u);
            if (slot < capacity)
                matches[slot] = uvec2(entry.target, wangUnhash(hashes.x));
        }
        at = entry.next;
    }
}
