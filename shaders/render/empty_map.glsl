// One byte a cell. With the top bit set the cell is occupied, and the other bits count its spheres up to 127, which
// spares a ray one load. Otherwise the byte is n, and all cells up to n away along every axis are empty too.
const uint occupiedBit = 128u;
