// The signed distance from each point of a lattice to an outline. See outline_field.hpp.
layout(local_size_x = 64) in;
#include "gpu/cut_loops.glsl"
#include "gpu/invocation.glsl"
#include "shapes/records.hpp"
#include "shapes/shapes.glsl"

layout(std430) writeonly buffer Distances {
    float distances[];
};
uniform samplerBuffer edgeItems;
uniform ivec3 boxStarts;
uniform int boxEnd;
uniform vec3 lattice; // its first point, and its cell
uniform uint rowLength;
uniform uint endItem;

vec2 point;
float nearest = 1e18;

// Edges in it may be the nearest, or may cross the ray that goes right from the point.
bool matters(int item) {
    vec4 box = texelFetch(edgeItems, item);
    nearest = min(nearest, length(max(abs(point - box.xy), abs(point - box.zw))));
    return length(max(max(box.xy - point, point - box.zw), 0.0)) <= nearest ||
           (box.y <= point.y && box.w >= point.y && box.z >= point.x);
}

// The items that a box holds, from `below`, where their level starts, to `level`, where the box's does.
ivec2 heldBy(int box, int below, int level) {
    int first = below + (box - level) * edgesPerBox;
    return ivec2(first, min(first + edgesPerBox, level));
}

void main() {
    uint index = invocationIndex();
    if (index >= endItem)
        return;
    point = lattice.xy + lattice.z * vec2(index % rowLength, index / rowLength);
    for (int box = boxStarts.y; box < boxStarts.z; box += 1 + (boxStarts.z - boxStarts.y) / 64)
        matters(box);
    bool inside = false;
    for (int outer = boxStarts.z; outer < boxEnd; ++outer)
        for (ivec2 middle = matters(outer) ? heldBy(outer, boxStarts.y, boxStarts.z) : ivec2(0); middle.x < middle.y;
             ++middle.x)
            for (ivec2 inner = matters(middle.x) ? heldBy(middle.x, boxStarts.x, boxStarts.y) : ivec2(0);
                 inner.x < inner.y; ++inner.x)
                for (ivec2 edges = matters(inner.x) ? heldBy(inner.x, 0, boxStarts.x) : ivec2(0); edges.x < edges.y;
                     ++edges.x) {
                    vec4 edge = texelFetch(edgeItems, edges.x);
                    nearest = min(nearest, edge.xy == edge.zw ? nearest : segmentDistance(point, edge.xy, edge.zw));
                    bool spans = (edge.y > point.y) != (edge.w > point.y);
                    if (spans && mix(edge.x, edge.z, (point.y - edge.y) / (edge.w - edge.y)) > point.x)
                        inside = !inside;
                }
    distances[index] = inside ? -nearest : nearest;
    noteCutLoops();
}
