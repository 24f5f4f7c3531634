// One level of an edge-avoiding a-trous filter (Dammertz et al., 2010) that smooths only as far as the noise explains a
// difference (Schied et al., "Spatiotemporal variance-guided filtering", 2017).
layout(local_size_x = 8, local_size_y = 8) in;
#include "gpu/invocation.glsl"
#include "render/denoiser.glsl"

uniform usampler2D noisy;
layout(rgba32ui) uniform writeonly uimage2D texels;
layout(rgba16f) uniform writeonly image2D radiance;
uniform int spacing;
uniform bool lastLevel;
uniform uint sampleCount;

float likeness(Texel here, Texel there) {
    vec3 turned = here.normal - there.normal;
    float change = toneOf(throughLens ? abs(here.light - there.light) : here.light - there.light);
    // Far taps get less slack: what differs at that range is more often a shadow than noise. The ground's are wider.
    float narrowing = sqrt(float(spacing)) * (here.depth == 0u ? 0.3 : float(spacing));
    float slack = 7.0 / narrowing * (here.noise * here.noise + there.noise * there.noise);
    float unlike = 6.0 * dot(turned, turned) + change * change / (slack + 1e-8);
    if (here.sphere != there.sphere) {
        // Another sphere helps only at about the same depth. That lets spheres of a pixel or two be smoothed at all.
        float deeper = float(bitfieldExtract(int(here.depth - there.depth), 0, 16)) / 40.0;
        unlike += 1.0 + min(deeper * deeper, 3.0);
    }
    return exp(-unlike);
}

void main() {
    ivec2 pixel;
    if (!pixelOfBand(invocationInBox(), pixel))
        return;
    Texel here = unpackTexel(texelFetch(noisy, pixel, 0));
    vec4 light = here.light;
    float variance = here.noise * here.noise;
    float total = 1.0;
    for (int tap = 0; tap < 8; ++tap) {
        int place = tap < 4 ? tap : tap + 1;
        ivec2 offset = ivec2(place % 3, place / 3) - 1;
        Texel there = unpackTexel(texelFetch(noisy, clamp(pixel + spacing * offset, ivec2(0), filmSize - 1), 0));
        float weight = likeness(here, there) * (offset.x * offset.y == 0 ? 0.75 : 0.55);
        light += weight * there.light;
        variance += weight * weight * there.noise * there.noise;
        total += weight;
    }
    here.light = light / total;
    here.noise = sqrt(variance) / total;
    if (lastLevel)
        imageStore(
            radiance, pixel,
            min(here.light * vec4(surfaceColour(imageLoad(colourSums, pixel), float(sampleCount)), 1), largestHalf));
    else
        imageStore(texels, pixel, packTexel(here));
}
