#define SHADED 1
#include "render/paths.glsl"

void main() {
    samplePixel(ivec2(gl_FragCoord.xy));
}
