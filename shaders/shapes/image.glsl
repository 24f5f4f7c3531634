// An image is a pyramid, rows from the top, finest level first. A word holds the least and the most brightness of the
// pixels under it. `image` is its first word, its width and its height.
#include "shapes/fields.glsl"
#include "shapes/words.glsl"

// Bounds of the pixels from `low` to `high`, by the first level at which two by two texels cover them.
vec2 pixelBounds(uvec3 image, ivec2 low, ivec2 high) {
    uint start = image.x;
    ivec2 size = ivec2(image.yz);
    while (any(greaterThan(high - low, ivec2(1)))) {
        start += uint(size.x * size.y);
        size = (size + 1) >> 1;
        low >>= 1;
        high >>= 1;
    }
    vec2 bounds = vec2(1, 0);
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 texel = ivec2(corner % 2 == 0 ? low.x : high.x, corner < 2 ? low.y : high.y);
        vec2 held = unpackUnorm2x16(treeWord(start + uint(texel.y * size.x + texel.x)));
        bounds = vec2(min(bounds.x, held.x), max(bounds.y, held.y));
    }
    return bounds;
}

ivec2 heldPixel(vec2 pixel, vec2 size, bool tile) {
    return ivec2(clamp(tile ? pixel - size * floor((pixel + 0.5) / size) : pixel, vec2(0), size - 1.0));
}

float pixelValue(uvec3 image, vec2 pixel, bool tile) {
    uvec2 held = uvec2(heldPixel(pixel, vec2(image.yz), tile));
    return unpackUnorm2x16(treeWord(image.x + held.y * image.y + held.x)).x;
}

vec2 imageField(Probe at, uvec3 image, uint axis, vec3 position, float width, bool tile) {
    vec2 size = vec2(image.yz);
    vec2 pixel = acrossAxis(at.p - position, axis) * vec2(1, -1) * (size.x / width) + 0.5 * size - 0.5;
    vec2 corner = floor(pixel);
    vec2 left = vec2(pixelValue(image, corner, tile), pixelValue(image, corner + vec2(0, 1), tile));
    vec2 right = vec2(pixelValue(image, corner + vec2(1, 0), tile), pixelValue(image, corner + 1.0, tile));
    vec2 column = left + (right - left) * (pixel.x - corner.x);
    float value = column.x + (column.y - column.x) * (pixel.y - corner.y);
    if (at.isPoint)
        return unitBounds(vec2(value));

    float reach = at.reach * size.x / width + 1e-3;
    vec2 first = floor(pixel - reach);
    vec2 last = floor(pixel + reach) + 1.0;
    ivec2 low = heldPixel(first, size, tile);
    ivec2 high = heldPixel(last, size, tile);
    bvec2 wraps = tile ? notEqual(vec2(high - low), last - first) : bvec2(false);
    vec2 held = pixelBounds(image, mix(low, ivec2(0), wraps), mix(high, ivec2(size) - 1, wraps));
    vec2 sloped = boundsAround(value, (held.y - held.x) * (1.42 * reach + 1e-4));
    return vec2(max(held.x, sloped.x), min(held.y, sloped.y));
}

// Its pyramid is of the picture's detail, not of its brightness.
vec2 detailField(Probe at, uvec3 image, uint axis, vec3 position, float width, bool tile) {
    return imageField(at, image, axis, position, width, tile);
}
