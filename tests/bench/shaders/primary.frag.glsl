#include "primary.glsl"

out float depth;

void main() {
    depth = depthAt(gl_FragCoord.xy);
}
