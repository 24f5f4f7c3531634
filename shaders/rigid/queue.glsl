// Counts what a pass lists. If that is more than there is room for, the host makes room and runs it again.
layout(std430) restrict buffer Listed {
    uint listedCount;
};
uniform uint listRoom;
uniform uint itemCount; // that the pass takes
