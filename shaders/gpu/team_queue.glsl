// The shader's side of gpu::TeamQueue. Items wait in four tiers, for teams of 1, 8, 64 and 256 invocations.
layout(local_size_x = 256) in;
#include "gpu/invocation.glsl"
#include "gpu/records.hpp"

layout(std430) buffer QueueHeaders {
    QueueHeader queueHeaders[];
};
layout(std430) buffer QueueItems {
    uint queueItems[];
};
uniform uint queueCapacity;
uniform uint fillingSlot;
uniform uint takenSlot;
uniform vec3 tierLimits;

const uvec4 laneBitsOfTier = uvec4(0, 3, 6, 8);
const uint groupBits = 8u;

uint queuePlace(uint slot, uint tier, uint index) {
    return ((slot & 1u) * queueTiers + tier) * queueCapacity + index;
}

// `span` is how many steps across the box is that the item's team will walk.
void enqueue(uint item, float span) {
    uint tier = uint(dot(step(tierLimits, vec3(span)), vec3(1)));
    // Drivers merge the atomics of a whole warp if they can see that the address is the same.
    uint index;
    if (tier == 0u)
        index = atomicAdd(queueHeaders[fillingSlot].counts.x, 1u);
    else if (tier == 1u)
        index = atomicAdd(queueHeaders[fillingSlot].counts.y, 1u);
    else if (tier == 2u)
        index = atomicAdd(queueHeaders[fillingSlot].counts.z, 1u);
    else
        index = atomicAdd(queueHeaders[fillingSlot].counts.w, 1u);
    queueItems[queuePlace(fillingSlot, tier, index)] = item;

    bool opensGroup = (index << laneBitsOfTier[tier]) % gl_WorkGroupSize.x == 0u;
    if (opensGroup) {
        const uint longestRow = 32768u;
        uint group = atomicAdd(queueHeaders[fillingSlot].groups, 1u);
        atomicMax(queueHeaders[fillingSlot].groupsX, min(group + 1u, longestRow));
        atomicMax(queueHeaders[fillingSlot].groupsY, group / longestRow + 1u);
        queueHeaders[fillingSlot].groupsZ = 1u;
    }
}

struct Team {
    bool busy; // false in the spare invocations of a tier's last group
    bool leads;
    uint item;
    uint index;   // within the group
    ivec3 lane;   // this invocation's place in the team's box
    ivec3 stride; // the size of that box
};

// The largest teams come first, as they take longest.
Team joinTeam() {
    uvec4 counts = queueHeaders[takenSlot].counts;
    uvec4 groups = ((counts << laneBitsOfTier) + gl_WorkGroupSize.x - 1u) >> groupBits;
    uvec4 firstGroup = uvec4(groups.w + groups.z + groups.y, groups.w + groups.z, groups.w, 0u);
    uint tier = uint(dot(vec3(lessThan(uvec3(groupIndex()), firstGroup.xyz)), vec3(1)));
    uint laneBits = laneBitsOfTier[tier];

    Team team;
    team.index = gl_LocalInvocationID.x >> laneBits;
    uint index = ((groupIndex() - firstGroup[tier]) << (groupBits - laneBits)) + team.index;
    team.busy = index < counts[tier];
    team.item = team.busy ? queueItems[queuePlace(takenSlot, tier, index)] : 0u;
    team.stride = ivec3(1) << ivec3(min(tier, 2u), tier, tier);
    team.lane = ivec3(gl_LocalInvocationID.x) >> ivec3(2u * tier, tier, 0) & team.stride - 1;
    team.leads = team.busy && team.lane == ivec3(0);
    return team;
}

// Shares out the points of a box: for (BoxWalk walk = walkBox(...); walk.more; advance(walk))
struct BoxWalk {
    bool more;
    ivec3 at, first, last, stride;
};

BoxWalk walkBox(Team team, ivec3 first, ivec3 last) {
    first += team.lane;
    return BoxWalk(all(lessThanEqual(first, last)), first, first, last, team.stride);
}

void advance(inout BoxWalk walk) {
    walk.at.z += walk.stride.z;
    if (walk.at.z > walk.last.z)
        walk.at.yz = ivec2(walk.at.y + walk.stride.y, walk.first.z);
    if (walk.at.y > walk.last.y)
        walk.at.xy = ivec2(walk.at.x + walk.stride.x, walk.first.y);
    walk.more = walk.at.x <= walk.last.x;
}
