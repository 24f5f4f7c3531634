#pragma once

#include "shaders/spheres/hash.hpp"

namespace orbfill::glsl {

// Which seed each dart has.
//
// A seed's first hash gives its x. Its top 20 bits name a thin slice of the block, and its low 12 bits a place in that
// slice. The darts come in passes of 2^20, each of which visits every slice once, in shuffled order. So any run of
// whole passes can be swept slice by slice, which keeps memory local, and still be judged in the order of the darts.

const uint sliceBits = 20u;
const uint placeBits = 12u;
const uint sliceMask = (1u << sliceBits) - 1u;
const uint placeMask = (1u << placeBits) - 1u;

struct DartOrder {
    uint key;
    uint sliceShift;
    uint placeShift;
};

// A Feistel network on 20 bits. `backwards` is 0, or 3 for the inverse.
inline uint shuffleSlices(uint value, uint key, uint backwards) {
    uint left = value >> 10;
    uint right = value & 1023u;
    for (uint stage = 0u; stage < 4u; ++stage) {
        uint mixed = left ^ (wangHash(key + ((stage ^ backwards) << 10) + right) >> 22);
        left = right;
        right = mixed;
    }
    return right << 10 | left;
}

inline uint passKey(DartOrder order, uint pass) {
    return order.key + (pass << 12);
}

// The place that the first pass takes in a slice. Each later pass takes the next.
inline uint firstPlace(DartOrder order, uint slice) {
    return (wangHash(slice ^ order.key) >> sliceBits) + order.placeShift;
}

inline uint hashInSlice(uint slice, uint place) {
    return slice << placeBits | (place & placeMask);
}

inline uint firstHashOfDart(DartOrder order, uint dart) {
    uint pass = dart >> sliceBits;
    uint slice = shuffleSlices(dart & sliceMask, passKey(order, pass), 0u) ^ order.sliceShift;
    return hashInSlice(slice, firstPlace(order, slice) + pass);
}

inline uint dartOfFirstHash(DartOrder order, uint hash) {
    uint slice = hash >> placeBits;
    uint pass = (hash - firstPlace(order, slice)) & placeMask;
    return pass << sliceBits | shuffleSlices(slice ^ order.sliceShift, passKey(order, pass), 3u);
}

// The shifts give seed 0, which means "no sphere", to the very last dart, which is never thrown.
inline DartOrder dartOrder(uint sceneSeed) {
    DartOrder order;
    order.key = wangHash(sceneSeed);
    order.sliceShift = 0u;
    order.placeShift = 0u;
    order.sliceShift = (firstHashOfDart(order, ~0u) ^ wangHash(0u)) >> placeBits;
    order.placeShift = wangHash(0u) - firstHashOfDart(order, ~0u);
    return order;
}

} // namespace orbfill::glsl
