// The first hashes of the darts that a throw has left standing. The count goes on past the capacity.
layout(std430) restrict buffer Candidates {
    uint candidateCount;
    uint candidates[];
};
