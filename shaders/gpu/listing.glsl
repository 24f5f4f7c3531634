// Counts what a pass lists, for gpu::runListing().
layout(std430) restrict buffer Listed {
    uint listedCount;
};
uniform uint listRoom;
uniform uint itemCount; // that the pass takes
