// Replaces each ball's x and y by the bounds of a shape's value over it.
layout(local_size_x = 64) in;
#include "gpu/cut_loops.glsl"
#include "gpu/invocation.glsl"
#include "tree.glsl"

layout(std430) buffer Balls {
    vec4 balls[];
};

void main() {
    uint index = invocationIndex();
    if (index < uint(balls.length()))
        balls[index].xy = measuredTree(ballProbe(balls[index].xyz, balls[index].w));
    noteCutLoops();
}
