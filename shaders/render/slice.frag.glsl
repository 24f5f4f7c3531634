// One layer of the voxel grid: what each voxel knows of its nearest sphere.
#include "gpu/cut_loops.glsl"
#include "render/camera.glsl"
#include "render/cell_walk.glsl"
#include "render/film.glsl"
#include "render/sampler.glsl"

uniform int sliceAxis;
uniform float sliceAt; // the middle of the layer
uniform int sliceValue;

const vec3 outsideColour = vec3(0.012, 0.013, 0.016);
const vec3 emptyColour = vec3(0.03, 0.034, 0.042);

// The sphere whose surface is nearest, if that is within one cell's edge, and how far it is.
Hit nearestSphere(vec3 point) {
    Hit nearest = hitAt(noSphere, cellEdge);
    ivec3 home = cellAt(point);
    for (int neighbour = 0; neighbour < 27 && nearest.along > 0.0; ++neighbour) {
        ivec3 offset = (ivec3(neighbour, neighbour / 3, neighbour / 9) + 1) % 3 - 1;
        uint index;
        for (CellCursor cursor = openCell(clamp(home + offset, ivec3(0), cellCount - 1)); nextSphere(cursor, index);) {
            vec4 ball = ballOf(index);
            float away = distance(point, ball.xyz) - ball.w;
#if PIECES
            float doubt;
            away = distanceFromPiece(index, ball, point, doubt);
#endif
            if (index < shownCount && away < nearest.along)
                nearest = hitAt(index, away);
        }
    }
    return nearest;
}

vec3 voxelColour(vec3 centre) {
    Hit nearest = nearestSphere(centre);
    if (nearest.sphere == noSphere)
        return emptyColour;
    float radius = ballOf(nearest.sphere).w;
    if (sliceValue == SliceValue::Distance)
        return nearest.along < 0.0
                   ? mix(vec3(0.95, 0.62, 0.2), vec3(0.35, 0.03, 0.03), sqrt(min(-nearest.along / radius, 1.0)))
                   : mix(vec3(0.1, 0.45, 0.7), emptyColour, sqrt(nearest.along / cellEdge));
    vec3 colour = toLinear(0.3 + 0.65 * unpackUnorm4x8(wangHash(sphereTags[nearest.sphere].seed)).rgb);
    if (sliceValue == SliceValue::Radius) {
        float size = clamp(log(radius) / log(max(largestRadius, 2.0)), 0.0, 1.0);
        colour = toLinear(vec3(0.15 + 0.85 * size * size, 0.15 + 0.75 * size, 0.6 - 0.3 * size * size));
    }
    return nearest.along < 0.0 ? colour : 0.35 * colour;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Sums sums = loadSums(pixel, firstSample);
    Ray ray = pinholeRay((vec2(filmOrigin + pixel) + pixelOffset(firstSample)) / vec2(pictureSize));
    float rate = ray.direction[sliceAxis];
    float along = abs(rate) > 1e-6 ? (sliceAt - ray.origin[sliceAxis]) / rate : -1.0;
    vec3 centre = floor(ray.origin + along * ray.direction) + 0.5;
    bool inGrid = along > 0.0 && all(greaterThan(centre, vec3(0))) && all(lessThan(centre, gridExtent));
    sums.light.rgb += inGrid ? voxelColour(centre) : outsideColour;
    storeSums(pixel, sums);
    noteCutLoops();
}
