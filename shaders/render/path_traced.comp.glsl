#ifndef ROWS
#define ROWS 8
#endif
layout(local_size_x = 8, local_size_y = ROWS) in;
#ifndef SHADED
#define SHADED 0
#endif
#include "render/paths.glsl"

void main() {
    ivec2 pixel;
    if (pixelOfBand(gl_GlobalInvocationID, pixel))
        samplePixel(pixel);
}
