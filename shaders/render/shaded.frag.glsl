#define SHADED 1
#include "render/paths.glsl"

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Sums taken = takeSample(pixel, firstSample);
    storeSums(pixel, add(loadSums(pixel, firstSample), taken));
}
