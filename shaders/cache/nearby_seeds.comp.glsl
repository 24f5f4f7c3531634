#include "cache/sweep.glsl"

// Reports every seed within `reach` of a target. Each span has a table of 2^bits by 2^bits cells over y and z, whose
// words head lists of the targets near them. Entry 0 is unused, and ends a list.
uniform usamplerBuffer heads;
layout(std430) readonly buffer Entries {
    Entry entries[];
};
layout(std430) buffer Matches {
    uint matchCount;
    uint padding;
    Match matches[];
};
uniform uint capacity;
uniform vec3 reachesPerHash;
uniform int skippedBits; // spans count first outputs in steps of 2 to this power

uint headAt(Span span, uint x) {
    uvec2 cell = hashesAfter(x) >> (32u - span.bits);
    return texelFetch(heads, int(span.table + (cell.x << span.bits) + cell.y)).x;
}

void matchTargets(uint x, uint at) {
    do {
        Entry entry = entries[at];
        vec3 apart = vec3(ivec3(uvec3(x, hashesAfter(x)) - uvec3(entry.x, entry.y, entry.z))) * reachesPerHash;
        if (dot(apart, apart) <= 1.0) {
            uint slot = atomicAdd(matchCount, 1u);
            if (slot < capacity)
                matches[slot] = Match(entry.point, wangUnhash(x));
        }
        at = entry.next;
    } while (at != 0u);
}

// Nearly every seed meets an empty cell. Noting the few others in a tight loop keeps the rest of the work out of it.
void main() {
    uint first, count;
    Span span = spanPart(first, count);
    for (uint done = 0u; done < count; done += 32u) {
        uint hits = 0u;
        for (uint bit = 0u; bit < 32u; ++bit)
            hits |= min(headAt(span, (first + done + bit) << skippedBits), 1u) << bit;
        for (hits = bitfieldExtract(hits, 0, int(min(count - done, 32u))); hits != 0u; hits &= hits - 1u) {
            uint x = (first + done + uint(findLSB(hits))) << skippedBits;
            matchTargets(x, headAt(span, x));
        }
    }
}
