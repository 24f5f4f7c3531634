// Each cell is cut into 4 x 4 x 4 parts, with a bit for each: 0 says that no dart can land anywhere in it.
// Bit 16 x + 4 y + z of a cell's two words stands for part (x, y, z).
#include "darts/records.hpp"

layout(std430) OPEN_ACCESS restrict buffer OpenParts {
    uint openWords[];
};

// One plane of words for each half cell along x, so that a slice of darts reads a single plane.
uint openPlane(uint halfCellX) {
    return halfCellX * uint(cellCount.y * cellCount.z);
}

uint openWord(ivec3 cell, uint halfOfCell) {
    return openPlane(uint(cell.x) * partWordsPerCell + halfOfCell) + uint(cell.y * cellCount.z + cell.z);
}

ivec3 cellOfIndex(uint index) {
    uvec3 count = uvec3(cellCount);
    uint row = index / count.z;
    uint x = row / count.y;
    return ivec3(x, row - x * count.y, index - row * count.z);
}

vec3 partOfBit(uint bit) {
    return vec3(bit >> 4, bit >> 2 & 3u, bit & 3u);
}

// A dart is filed under a part to within this.
float partTolerance() {
    return 2.0 * cellTolerance;
}
