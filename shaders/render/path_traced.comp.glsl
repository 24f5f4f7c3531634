layout(local_size_x = 8, local_size_y = 8) in;
#include "gpu/invocation.glsl"
#define SHADED 0
#include "gpu/loop_limit.glsl"
#include "render/cut_paths.glsl"
#include "render/paths.glsl"

void main() {
    ivec2 pixel;
    if (!pixelOfBand(invocationInBox(), pixel))
        return;
    Sums sums = loadSums(pixel, firstSample);
    uint index = firstSample;
    do
        sums = add(sums, takeSample(pixel, index));
    while (++index < endSample);
    if (loopsAreCut())
        cutPixels[atomicAdd(unfinishedPaths, 1u)] = pixel;
    else
        storeSums(pixel, sums);
}
