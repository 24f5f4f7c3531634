// The Flat view: each sphere in its plain colour, as an SVG has it.
#include "gpu/cut_loops.glsl"
#include "render/camera.glsl"
#include "render/colour.glsl"
#include "render/film.glsl"
#include "render/sampler.glsl"
#include "render/tiles.glsl"

uniform usamplerBuffer paints;
uniform vec3 paper;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Sums sums = loadSums(pixel, firstSample);
    Ray ray = pinholeRay((vec2(filmOrigin + pixel) + pixelOffset(firstSample)) / vec2(pictureSize));
    Hit hit = traceTiles(ray, farAway, false);
    sums.light.rgb +=
        toLinear(hit.sphere == noSphere ? paper : unpackUnorm4x8(texelFetch(paints, int(hit.sphere)).x).rgb);
    storeSums(pixel, sums);
    noteCutLoops();
}
