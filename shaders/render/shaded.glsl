// One sample of the Shaded view with cell_walk.glsl, or of the Seed grid view with voxel_walk.glsl.
#define SHADED 1
#include "gpu/cut_loops.glsl"
#include "render/paths.glsl"

void shade(ivec2 pixel) {
    Sums taken = takeSample(pixel, firstSample);
    storeSums(pixel, add(loadSums(pixel, firstSample), taken));
    noteCutLoops();
}
