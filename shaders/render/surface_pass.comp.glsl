// Records the surfaces that the eye sees, in place of their light. It looks through a vessel of glass.
layout(local_size_x = 8, local_size_y = 8) in;
#include "gpu/invocation.glsl"
#define SHADED 0
#include "gpu/cut_loops.glsl"
#include "render/landing.glsl"
#include "render/path.glsl"

uniform int pass;
uniform mat3 viewAxes;    // right, up, and towards the eye
uniform float eyeDepth;   // of the eye along the view, from the world's origin
uniform float blockDepth; // the block's extent along the view

vec3 valueOf(Landing landing) {
    float nearness = dot(toWorld(landing.surface.point), viewAxes[2]);
    if (pass == RenderPass::Colour)
        return landing.material.colour;
    if (pass == RenderPass::Normal)
        return 0.5 + 0.5 * landing.surface.normal * viewAxes;
    if (pass == RenderPass::Height)
        return vec3(clamp(0.5 + nearness / blockDepth, 0.0, 1.0));
    if (pass == RenderPass::WorldNormal)
        return landing.surface.normal;
    uint seed = landing.hit.sphere == theVessel ? 0u : sphereTags[landing.hit.sphere].seed;
    return vec3(-nearness - eyeDepth, seed >> 16, seed & 0xffffu); // floats hold each half exactly
}

vec3 valueOfNothing() {
    vec3 value = pass == RenderPass::Colour ? backdropColour : pass == RenderPass::Normal ? vec3(0.5, 0.5, 1) : vec3(0);
    return transparent ? vec3(0) : value;
}

void main() {
    ivec2 pixel;
    if (!pixelOfBand(invocationInBox(), pixel))
        return;
    Sums sums = loadSums(pixel, firstSample);
    for (uint index = firstSample; index < endSample; ++index) {
        Ray ray = pass == RenderPass::DepthAndId ? pinholeRay((vec2(filmOrigin + pixel) + 0.5) / vec2(pictureSize))
                                                 : startPath(filmOrigin + pixel, index).ray;
        Landing landing = follow(ray, false, true);
        sums.light += landing.hit.sphere != noSphere ? vec4(valueOf(landing), 1) : vec4(valueOfNothing(), 0);
    }
    storeSums(pixel, sums);
    noteCutLoops();
}
