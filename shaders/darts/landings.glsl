// The spheres that a batch has made, in the order in which they happened to commit. Landing i is sphere
// spheresBefore + i of the board.
#include "darts/records.hpp"

layout(std430) restrict buffer Landings {
    uint landingCount;
    Landing landings[];
};
uniform uint spheresBefore;
