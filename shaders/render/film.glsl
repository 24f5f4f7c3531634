// The sums of samples for a rectangle of a picture. Set by Film.
#include "render/colour.glsl"

// Light, and how much of the pixel spheres cover. On a transparent background shadows cover it too.
layout(rgba32f) uniform restrict image2D lightSums;
// The colour of the first surface, and the square of toneOf() the light.
layout(rgba32f) uniform restrict image2D colourSums;
// The normal of the first sphere and its distance; 0 for the backdrop.
layout(rgba32f) uniform restrict image2D shapeSums;
// The sphere that sample 0 saw.
layout(r32ui) uniform restrict uimage2D firstSpheres;

uniform ivec2 pictureSize;
uniform ivec2 filmOrigin;
uniform ivec2 filmSize;
uniform ivec2 band; // the first row to work on, and the one after the last
uniform bool transparent;
uniform uint firstSample;
uniform uint endSample; // only the path tracer takes more than one in a run

struct Sums {
    vec4 light;
    vec4 colour;
    vec4 shape;
};

// The one number by which noise is judged.
float toneOf(vec4 light) {
    return luminance(light.rgb) + (transparent ? light.a : 0.0);
}

Sums loadSums(ivec2 pixel, uint samples) {
    if (samples == 0u)
        return Sums(vec4(0), vec4(0), vec4(0));
    return Sums(imageLoad(lightSums, pixel), imageLoad(colourSums, pixel), imageLoad(shapeSums, pixel));
}

Sums add(Sums a, Sums b) {
    return Sums(a.light + b.light, a.colour + b.colour, a.shape + b.shape);
}

void storeSums(ivec2 pixel, Sums sums) {
    imageStore(lightSums, pixel, sums.light);
    imageStore(colourSums, pixel, sums.colour);
    imageStore(shapeSums, pixel, sums.shape);
}

// For a compute shader that is run over the band. False for the invocations past its edge.
bool pixelOfBand(uvec3 invocation, out ivec2 pixel) {
    pixel = ivec2(invocation.x, int(invocation.y) + band.x);
    return pixel.x < filmSize.x && pixel.y < band.y;
}
