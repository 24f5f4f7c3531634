// The spheres that a batch has made, in the order in which they happened to commit.
#include "spheres/sphere.glsl"

struct Landing {
    uint dart;
    Sphere sphere;
};

layout(std430) restrict buffer Landings {
    uint landingCount;
    Landing landings[];
};
