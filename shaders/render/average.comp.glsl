// Turns the film's sums into means: the finished radiance, or the denoiser's input.
layout(local_size_x = 8, local_size_y = 8) in;
#include "gpu/invocation.glsl"
#include "render/denoiser.glsl"
#include "spheres/hash.hpp"

layout(rgba32ui) uniform writeonly uimage2D texels;
layout(rgba16f) uniform writeonly image2D radiance;
uniform uint sampleCount;
uniform bool denoise;

// The radius, in pixels, over which the lens spreads a point this far along the pixel's ray.
float blurAt(ivec2 pixel, float along) {
    Ray ray = pinholeRay((vec2(filmOrigin + pixel) + 0.5) / vec2(pictureSize));
    float depth = along * dot(ray.direction, rayDirections[2]);
    float pixelEdge = 2.0 * length(rayOrigins[1] + depth * rayDirections[1]) / float(pictureSize.y);
    return length(lensTilts[0]) * abs(depth - focusDepth) / max(pixelEdge, 1e-9);
}

void main() {
    ivec2 pixel;
    if (!pixelOfBand(invocationInBox(), pixel))
        return;
    Sums sums = loadSums(pixel, sampleCount);
    float samples = float(sampleCount);
    vec4 light = sums.light / samples;
    if (!denoise) {
        imageStore(radiance, pixel, min(light, largestHalf));
        return;
    }
    vec3 colour = surfaceColour(sums.colour, samples);
    float variance = max(sums.colour.a / samples - toneOf(light) * toneOf(light), 0.0) / max(samples - 1.0, 1.0);
    // A few samples say little about their own spread.
    float doubt = 1.0 / (samples * samples);
    // The cap keeps a glint, which few samples meet, from being smeared over its neighbours.
    float noise = min(sqrt(variance) / luminance(colour), 0.6) + doubt;
    uint depth = uint(4096.0 * log2(1.0 + max(sums.shape.w, 0.0) / samples)) & 0xffffu;
    // Out of focus, which sphere a sample meets is itself noise, and no guide.
    bool blurred = throughLens && sums.shape.w > 0.0 && blurAt(pixel, sums.shape.w / max(sums.light.a, 1.0)) > 1.0;
    uint sphere = wangHash(blurred ? noSphere : imageLoad(firstSpheres, pixel).r) >> 24;
    vec3 normal = blurred ? vec3(0) : sums.shape.xyz / samples;
    imageStore(texels, pixel, packTexel(Texel(light / vec4(colour, 1), noise, depth, normal, sphere)));
}
