// Has the new bodies that lie in one shape of a container ride with it.
layout(local_size_x = 64) in;
#include "flow/records.hpp"
#include "generated/trees.glsl"
#include "gpu/invocation.glsl"
#include "spheres/sphere.glsl"

layout(std430) restrict buffer Arrivals {
    FlowBody arrivals[];
};
uniform uint arrivalCount;
uniform uint flowingLayer;
uniform uint carrier;
uniform float reach; // outside the shape, in radii

void main() {
    uint index = invocationIndex();
    if (index >= arrivalCount || arrivals[index].layer != flowingLayer)
        return;
    vec4 home = arrivals[index].home;
    if (carrierShape(toWorld(home.xyz)) < reach * home.w * voxelEdge)
        arrivals[index].carrier = carrier;
}
