#include "render/shaded.glsl"

void main() {
    shade(ivec2(gl_FragCoord.xy));
}
