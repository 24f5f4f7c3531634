// Turns the film's sums into means: the finished radiance, or the denoiser's input.
layout(local_size_x = 8, local_size_y = 8) in;
#include "render/denoiser.glsl"
#include "spheres/hash.glsl"

layout(rgba32ui) uniform writeonly uimage2D texels;
layout(rgba16f) uniform writeonly image2D radiance;
uniform uint sampleCount;
uniform bool denoise;

void main() {
    ivec2 pixel;
    if (!pixelOfBand(gl_GlobalInvocationID, pixel))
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
    float doubt = 0.3 / (samples * samples);
    float noise = sqrt(variance) / luminance(colour) + doubt;
    uint depth = uint(4096.0 * log2(1.0 + max(sums.shape.w, 0.0) / samples)) & 0xffffu;
    uint sphere = wangHash(imageLoad(firstSpheres, pixel).r) >> 24;
    imageStore(texels, pixel,
               packTexel(Texel(light / vec4(colour, 1), noise, depth, sums.shape.xyz / samples, sphere)));
}
