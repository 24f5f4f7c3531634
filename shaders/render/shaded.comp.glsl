// For pieces and glass, which would be too slow where a GPU gives fragment shaders few of its cores.
layout(local_size_x = 8, local_size_y = 8) in;
#include "gpu/invocation.glsl"

#include "render/shaded.glsl"

void main() {
    ivec2 pixel;
    if (pixelOfBand(invocationInBox(), pixel))
        shade(pixel);
}
