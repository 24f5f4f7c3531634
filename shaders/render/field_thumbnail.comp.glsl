layout(local_size_x = 8, local_size_y = 8) in;
#include "gpu/cut_loops.glsl"
#include "gpu/invocation.glsl"
#include "thumbnail_field.glsl"

layout(rgba8) uniform writeonly image2D thumbnail;
uniform vec3 middle;
uniform vec3 across; // the picture's width and height, in the world
uniform vec3 down;

void main() {
    ivec2 pixel = ivec2(invocationInBox()), size = imageSize(thumbnail);
    if (any(greaterThanEqual(pixel, size)))
        return;
    vec2 place = (vec2(pixel) + 0.5) / vec2(size) - 0.5;
    float value = thumbnailField(middle + place.x * across + place.y * down);
    const vec4 notFinite = vec4(1, 0, 1, 1);
    imageStore(thumbnail, pixel, value < 0.0 ? notFinite : vec4(vec3(value), 1));
    noteCutLoops();
}
