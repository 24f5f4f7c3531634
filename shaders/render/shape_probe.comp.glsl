// How far a point is from a shape's surface, or how far along a ray the shape begins.
#include "gpu/cut_loops.glsl"
#include "shape_tree"

layout(local_size_x = 1) in;

layout(std430) writeonly buffer Probed {
    float probed;
};

uniform vec3 probeOrigin;
uniform vec3 probeDirection; // zero to measure from the origin alone
uniform float probeLength;

void main() {
    float along = 0.0;
    probed = -1.0;
    for (int steps = 0; steps < 256 && along < probeLength; ++steps) {
        float away = probedShape(probeOrigin + along * probeDirection);
        if (probeDirection == vec3(0) || away < 1e-4 * probeLength) {
            probed = along + (probeDirection == vec3(0) ? abs(away) : 0.0);
            break;
        }
        along += away;
    }
    noteCutLoops();
}
