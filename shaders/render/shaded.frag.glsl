// The Shaded view with cell_walk.glsl, and the Seed grid view with voxel_walk.glsl.
#define SHADED 1
#include "gpu/cut_loops.glsl"
#include "render/paths.glsl"

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Sums taken = takeSample(pixel, firstSample);
    storeSums(pixel, add(loadSums(pixel, firstSample), taken));
    noteCutLoops();
}
