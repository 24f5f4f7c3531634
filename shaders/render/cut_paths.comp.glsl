// Takes the sample of each cut pixel again, one landing in each run, as the driver counts the steps of a run.
layout(local_size_x = 8) in;
#define SHADED 0
#include "gpu/cut_loops.glsl"
#include "gpu/invocation.glsl"
#include "render/cut_paths.glsl"
#include "render/paths.glsl"

// CutPaths gives each 512 bytes.
struct SavedPath {
    Path path;
    Landing landing;
    Sums seen;
    bool goesOn;
};
layout(std430) buffer SavedPaths {
    SavedPath savedPaths[];
};
uniform uint pathCount;
uniform bool resume;

void main() {
    uint index = invocationIndex();
    if (index >= pathCount || (resume && !savedPaths[index].goesOn))
        return;
    ivec2 pixel = cutPixels[index];
    SavedPath saved = savedPaths[index];
    if (resume)
        saved.goesOn = extendPath(saved.path, saved.landing, saved.seen);
    else
        saved.goesOn = beginSample(pixel, firstSample, saved.path, saved.landing, saved.seen);
    savedPaths[index] = saved;
    if (saved.goesOn)
        atomicAdd(unfinishedPaths, 1u);
    else
        storeSums(pixel, add(loadSums(pixel, firstSample), finishSample(saved.path, saved.seen)));
    noteCutLoops();
}
