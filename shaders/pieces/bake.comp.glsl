// For each node of a piece's field: the way to the surface if that is near, then whether the node is inside.
layout(local_size_x = 64) in;

#include "gpu/cut_loops.glsl"
#include "gpu/invocation.glsl"
#include "shapes/triangles.glsl"

layout(std430) writeonly buffer FieldNodes {
    vec4 fieldNodes[];
};
uniform uint endItem;
uniform ivec3 nodeCount;
uniform float nodeSpacing;
uniform float nearReach;

void main() {
    uint index = invocationIndex();
    if (index >= endItem)
        return;
    ivec3 node = ivec3(index, index / uint(nodeCount.x), index / uint(nodeCount.x * nodeCount.y)) % nodeCount;
    vec3 point = vec3(node - nodeCount / 2) * nodeSpacing;
    vec3 way;
    bool isNear = findTriangle(point, nearReach, false, way) >= 0;
    fieldNodes[index] = vec4(isNear ? way : vec3(1e9), windingAt(point).size > 0.5);
    noteCutLoops();
}
