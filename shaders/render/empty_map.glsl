// One byte a cell. With the top bit set the cell is occupied. Otherwise the byte is n, and all cells up to n away along
// every axis are empty too.
const uint occupiedBit = 128u;
