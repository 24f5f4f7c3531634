// The spheres that a batch has made, in the order in which they happened to commit. Until they are sorted, landing i is
// sphere spheresBefore + i of the set and the cell lists.
#include "darts/records.hpp"

layout(std430) restrict buffer Landings {
    uint landingCount;
    Landing landings[];
};
uniform uint spheresBefore;
