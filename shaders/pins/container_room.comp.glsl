layout(local_size_x = 64) in;

#include "gpu/invocation.glsl"
#include "spheres/sphere.glsl"

#include "trees"

layout(std430) buffer Pins {
    Sphere pins[];
};
uniform uint pinCount;

// Cuts each radius down to the container's depth, which is surely safe but may be too little.
void main() {
    uint index = invocationIndex();
    if (index >= pinCount)
        return;
    Sphere pin = pins[index];
    float wanted = pin.radius * voxelEdge;
    float depth = containerDepth(toWorld(seedCentre(pin.seed)), wanted);
    if (!(depth >= wanted))
        pins[index].radius = depth > 0.0 ? depth / voxelEdge : 0.0;
}
