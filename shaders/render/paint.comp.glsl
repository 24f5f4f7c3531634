// Gives each sphere its colour and its material, for pictures and exports alike.
layout(local_size_x = 64) in;
#include "colour_field.glsl"
#include "gpu/cut_loops.glsl"
#include "gpu/invocation.glsl"
#include "pieces/poses.glsl"
#include "render/colour.glsl"
#include "render/enums.hpp"
#include "render/sphere_random.glsl"
#include "shapes/enums.hpp"
#include "spheres/sphere_set.glsl"

// Three bytes of sRGB, four bits for the material, and four that vary its roughness.
layout(std430) writeonly buffer Paints {
    uint paints[];
};

// sRGB, then the place along the palette.
layout(std430) readonly buffer Palette {
    vec4 stops[];
};
uniform int stopCount;
uniform bool swatches;

uniform uint paintedLayers; // a bit for each
uniform float layerCount;
uniform uint kindsOfPiece; // plain spheres count as one more, if there are any

// The material's own sRGB colour and its tint.
uniform vec4 tints[maxMaterials];
// In x, the share of spheres that take this material or an earlier one.
uniform vec4 shares[maxMaterials];
uniform int materialCount;
uniform int firstMaterial; // among those of all layers
uniform int materialBy;
uniform vec2 materialRadiusRange;

uniform int colourBy;
uniform int along;
uniform bool reverse;
uniform float scatter;
uniform float variation;
uniform vec2 radiusRange;
uniform vec2 indexRange;
uniform vec3 boundsLow;
uniform vec3 boundsHigh;

uniform sampler2D picture;
uniform int pictureAxis;
uniform bool ownColours;
uniform vec3 blockSize;

uniform bool hasBirthplaces;
uniform samplerBuffer birthplaceTexels; // five to a Birthplace

float birthplacePart(uint index, int part) {
    return texelFetch(birthplaceTexels, 5 * int(index) + part).x;
}

vec3 pictureAt(vec3 world) {
    vec3 across = world / blockSize;
    vec2 place = pictureAxis == Axis::X ? -across.zy : pictureAxis == Axis::Y ? across.xz : vec2(across.x, -across.y);
    return textureLod(picture, 0.5 + place, 0.0).rgb;
}

float placeByPosition(vec3 world) {
    vec3 across = (world - boundsLow) / (boundsHigh - boundsLow);
    return along == Direction::Outward ? length(2.0 * across - 1.0) / 1.25 : across[min(along, 2)];
}

float placeByRadius(float radius, vec2 range) {
    float span = log(range.y / range.x);
    return span > 0.02 ? log(max(radius / range.x, 1.0)) / span : 0.5;
}

// Evenly spread stops get equal shares, the first and the last too.
vec3 swatchAt(float place) {
    int stop = 0;
    while (stop + 1 < stopCount && place >= mix(stops[stop + 1].w, stops[stop].w, float(stop + 1) / float(stopCount)))
        ++stop;
    return stops[stop].rgb;
}

vec3 nearestSwatch(vec3 colour) {
    vec3 nearest = stops[0].rgb;
    for (int stop = 1; stop < stopCount; ++stop)
        nearest = distance(stops[stop].rgb, colour) < distance(nearest, colour) ? stops[stop].rgb : nearest;
    return nearest;
}

vec3 paletteAt(float place) {
    vec3 colour = stops[0].rgb;
    for (int stop = 1; stop < stopCount; ++stop) {
        vec4 from = stops[stop - 1], to = stops[stop];
        if (place >= from.w)
            colour = place >= to.w ? to.rgb : mix(from.rgb, to.rgb, (place - from.w) / (to.w - from.w));
    }
    return colour;
}

int chooseMaterial(float draw, vec4 ball, uint layer, uint kind) {
    if (materialBy == MaterialBy::Piece)
        return int(kind) % materialCount;
    if (materialBy == MaterialBy::Layer)
        return int(layer) % materialCount;
    if (materialBy != MaterialBy::Random)
        draw = min(materialBy == MaterialBy::Radius ? placeByRadius(ball.w, materialRadiusRange)
                                                    : materialField(toWorld(ball.xyz)),
                   0.999999);
    int material = 0;
    while (material + 1 < materialCount && max(draw, 0.0) >= shares[material].x)
        ++material;
    return material;
}

void main() {
    uint index = invocationIndex();
    if (index >= sphereCount || (paintedLayers >> sphereTags[index].layer & 1u) == 0u)
        return;
    vec4 ball = sphereBall(index);
    float order = hasBirthplaces ? birthplacePart(index, 4) : float(index);
    for (int part = 0; part < 4 && hasBirthplaces; ++part)
        ball[part] = birthplacePart(index, part);
    vec3 world = toWorld(ball.xyz);
    uint chain = chainAt(sphereTags[index].seed, colourDraws);

    float place = nextRandom(chain);
    uint kind = kindsOfPiece > 1u ? min(kindAt(index), kindsOfPiece - 1u) : 0u;
    vec3 pictured = vec3(0);
    if (colourBy == ColourBy::Radius)
        place = placeByRadius(ball.w, radiusRange);
    else if (colourBy == ColourBy::Order) // the first few cover most of the picture, so they get more of the palette
        place = pow(max(order - indexRange.x, 0.0) / (indexRange.y - indexRange.x), 1.0 / 3.0);
    else if (colourBy == ColourBy::Position)
        place = placeByPosition(world);
    else if (colourBy == ColourBy::Layer)
        place = float(sphereTags[index].layer) / max(layerCount - 1.0, 1.0);
    else if (colourBy == ColourBy::Piece)
        place = float(kind) / max(float(kindsOfPiece) - 1.0, 1.0);
    else if (colourBy == ColourBy::Field)
        place = colourField(world);
    else if (colourBy == ColourBy::Image) {
        pictured = pictureAt(world);
        place = luminance(pictured);
    }
    place = clamp(place, 0.0, 1.0);
    bool isExact = swatches && (colourBy == ColourBy::Layer || colourBy == ColourBy::Piece);
    place = (reverse ? 1.0 - place : place) + (isExact ? 0.0 : scatter) * (2.0 * nextRandom(chain) - 1.0);

    vec3 colour = swatches ? swatchAt(place) : paletteAt(place);
    if (colourBy == ColourBy::Image && ownColours)
        colour = swatches ? nearestSwatch(pictured) : pictured;
    float darkening = 1.0 - variation * nextRandom(chain);
    int material = chooseMaterial(nextRandom(chain), ball, sphereTags[index].layer, kind);
    colour = mix(colour, tints[material].rgb, tints[material].a) * darkening;
    paints[index] =
        packUnorm4x8(vec4(colour, 0)) | uint(firstMaterial + material) << 24 | uint(16.0 * nextRandom(chain)) << 28;
    noteCutLoops();
}
