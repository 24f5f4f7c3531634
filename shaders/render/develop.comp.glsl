// Radiance to the pixels of a picture, with the viewport's overlays.
layout(local_size_x = 8, local_size_y = 8) in;
#include "gpu/invocation.glsl"
#include "render/camera.glsl"
#include "render/colour.glsl"
#include "spheres/sphere_set.glsl"

uniform sampler2D radiance;
layout(rgba8) uniform writeonly image2D developed;
uniform ivec2 origin; // within the whole picture
uniform bool filmic;
uniform bool plainBackground;
uniform bool transparent;
uniform bool isMap;

uniform bool hasOverlay;
uniform sampler2D overlay; // linear and premultiplied
uniform uint highlighted;  // a sphere's index

// Straight through the middle tones, with a slight toe, and a shoulder that takes each channel to white in its turn.
vec3 filmCurve(vec3 light) {
    const float knee = 0.55, toe = 0.015;
    light = light * light * (1.0 + 2.0 * toe) / (light + toe);
    vec3 over = max(light - knee, 0.0);
    light = min(light, knee) + (1.0 - knee) * (1.0 - exp(-over / (1.0 - knee)));
    float glare = max(over.r, max(over.g, over.b));
    return mix(light, vec3(1), glare * glare / (glare * glare + 60.0));
}

// Negative inside the ball's outline.
float offOutline(vec4 ball, vec2 place) {
    Ray ray = pinholeRay(place);
    vec3 toCentre = ball.xyz - ray.origin;
    return length(toCentre - max(dot(toCentre, ray.direction), 0.0) * ray.direction) - ball.w;
}

// A bright ring on a dark one shows on any colour.
vec3 drawRing(vec3 colour, vec2 place, vec2 pixelSize) {
    vec4 ball = sphereBall(highlighted);
    float off = offOutline(ball, place);
    vec2 slope =
        vec2(offOutline(ball, place + vec2(pixelSize.x, 0)), offOutline(ball, place + vec2(0, pixelSize.y))) - off;
    float pixels = abs(off / max(length(slope), 1e-12) - 1.0);
    colour = mix(colour, vec3(0), 0.7 * clamp(2.8 - pixels, 0.0, 1.0));
    return mix(colour, vec3(1.0, 0.8, 0.3), clamp(1.5 - pixels, 0.0, 1.0));
}

void main() {
    ivec2 pixel = ivec2(invocationInBox()), size = imageSize(developed);
    if (any(greaterThanEqual(pixel, size)))
        return;
    vec2 place = (vec2(pixel) + 0.5) / vec2(size);
    vec4 light = size == textureSize(radiance, 0) ? texelFetch(radiance, pixel, 0) : textureLod(radiance, place, 0.0);
    light = clamp(light, vec4(0), vec4(1e6, 1e6, 1e6, 1));
    vec3 colour = transparent ? light.rgb / max(light.a, 1e-3) : light.rgb;
    // A plain background keeps the very colour that was picked for it.
    if (filmic)
        colour = mix(min(colour, 1.0), filmCurve(colour), plainBackground ? light.a : 1.0);
    if (hasOverlay) {
        vec4 over = textureLod(overlay, place, 0.0);
        colour = colour * (1.0 - over.a) + over.rgb;
    }
    if (highlighted < sphereCount)
        colour = drawRing(colour, place, 1.0 / vec2(size));
    // Breaks up the bands in soft shadows. It stays under half a step, so a flat colour stays flat.
    float dither =
        (float(wangHash(uint(origin.x + pixel.x) | uint(origin.y + pixel.y) << 16) >> 24) / 255.0 - 0.5) * 0.7 / 255.0;
    imageStore(developed, pixel, vec4(isMap ? colour : toSrgb(colour) + dither, transparent ? light.a : 1.0));
}
