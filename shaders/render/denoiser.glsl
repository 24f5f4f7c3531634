// What the denoiser knows of a pixel. It fits one texel, so each tap of the filter is one fetch.
#include "render/camera.glsl"
#include "render/film.glsl"

const float largestHalf = 65504.0;

struct Texel {
    vec4 light;  // divided by the surface's colour, which must stay sharp
    float noise; // the standard error of its tone
    uint depth;  // 16 bits of a logarithm, which wraps around
    vec3 normal; // shorter where the pixel holds an edge
    uint sphere; // 8 bits of a hash
};

// Never near 0, as a highlight is as bright on black as on white. Through a lens, colour is as noisy as light.
vec3 surfaceColour(vec4 colourSum, float samples) {
    return throughLens ? vec3(0.5) : colourSum.rgb / samples + 0.05;
}

uvec4 packTexel(Texel texel) {
    vec4 light = clamp(texel.light, -largestHalf, largestHalf);
    return uvec4(packHalf2x16(light.rg), packHalf2x16(light.ba),
                 packHalf2x16(vec2(min(texel.noise, largestHalf), 0)) | texel.depth << 16,
                 packSnorm4x8(vec4(texel.normal, 0)) | texel.sphere << 24);
}

Texel unpackTexel(uvec4 words) {
    return Texel(vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y)), unpackHalf2x16(words.z).x, words.z >> 16,
                 unpackSnorm4x8(words.w).xyz, words.w >> 24);
}
