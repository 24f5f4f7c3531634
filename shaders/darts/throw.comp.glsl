// Throws a batch of darts and keeps those with room. Nearly all die on one bit.
layout(local_size_x = 1, local_size_y = 256) in;
#include "gpu/invocation.glsl"

#define OPEN_ACCESS readonly
#include "darts/room.glsl"

#include "darts/candidates.glsl"
#include "darts/open_parts.glsl"

uniform uint firstDart;
uniform uint dartCount;
uniform uint candidateCapacity;

// An invocation takes up to 32 darts. If SWEEP they are in a few neighbouring slices and consecutive passes, else
// they are consecutive darts.
uniform uint dartsPerInvocation;
uniform uint slicesPerInvocation;
uniform uint sweptPasses;

// Parts along each axis of the block, in fixed point.
uniform uvec3 partScale;

// Dart k is in run k / runLength. A sweep's runs are its slices.
struct Share {
    DartOrder order;
    uint first; // pass or dart
    uint firstSlice;
    uint runs;
    uint runLength;
};

Share takeShare() {
    uint runs = SWEEP ? slicesPerInvocation : 1u;
    uint most = dartsPerInvocation >> findMSB(runs);
    uint skipped = (SWEEP ? groupInBox().x : invocationInBox().y) * most;
    uint total = SWEEP ? sweptPasses : dartCount;
    return Share(sceneOrder, (SWEEP ? firstDart >> sliceBits : firstDart) + skipped, invocationInBox().y * runs, runs,
                 min(total - min(skipped, total), most));
}

uint firstHashAt(Share share, uint run, uint turn) {
    uint slice = share.firstSlice + run;
    return SWEEP ? hashInSlice(slice, firstPlace(share.order, slice) + share.first + turn)
                 : firstHashOfDart(share.order, share.first + turn);
}

uint firstHashAt(Share share, uint k) {
    uint run = uint((float(k) + 0.5) / float(share.runLength));
    return firstHashAt(share, run, k - run * share.runLength);
}

uint partAlong(uint hash, uint scale) {
    uint high, low;
    umulExtended(hash, scale, high, low);
    return high >> partFractionBits;
}

// Bit k tells whether dart k lies in an open part. The loops test last, which saves llvmpipe an idle lap of each.
uint findOpenDarts(Share share) {
    uvec3 scale = partScale;
    uint planeWords = openPlane(1u);
    uint rowWords = uint(cellCount.z);
    uint open = 0u;
    uint run = 0u;
    do {
        uint sliceX = partAlong(hashInSlice(share.firstSlice + run, 0u), scale.x);
        uint turn = 0u;
        do {
            uint first = firstHashAt(share, run, turn);
            uint second = wangHash(first);
            uint x = SWEEP ? sliceX : partAlong(first, scale.x);
            uint y = partAlong(second, scale.y);
            uint z = partAlong(wangHash(second), scale.z);
            uint word = openWords[(x >> 1) * planeWords + (y >> 2) * rowWords + (z >> 2)];
            open |= (word >> ((x & 1u) * 16u + (y & 3u) * 4u + (z & 3u)) & 1u) << run * share.runLength + turn;
        } while (++turn < share.runLength);
    } while (++run < share.runs);
    return share.runLength > 0u ? open : 0u;
}

void main() {
    Share share = takeShare();
    uint kept = 0u;
    for (uint open = findOpenDarts(share); open != 0u; open &= open - 1u) {
        uint k = uint(findLSB(open));
        if (isEnough(nearbyRoom(centreOfFirstHash(firstHashAt(share, k)))))
            kept |= 1u << k;
    }

    for (; kept != 0u; kept &= kept - 1u) {
        uint index = atomicAdd(candidateCount, 1u);
        if (index < candidateCapacity)
            candidates[index] = firstHashAt(share, uint(findLSB(kept)));
    }
}
