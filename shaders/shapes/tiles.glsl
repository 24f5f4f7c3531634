// Makes any field tile: near a seam it fades into its value across the seam. That leaves a noise as it is, since its
// lattice repeats already.
#include "shapes/noise.glsl"
#include "spheres/seams.glsl"

// The fade begins this far from the block's middle, as a share of the tile, and is half done at the seam.
const float fadeStart = 0.35;

// `tree` is a function, which GLSL cannot pass to another.
#define DEFINE_TILED(name, tree, tile)                                                                                 \
    vec2 name(Probe at) {                                                                                              \
        fieldTile = tile;                                                                                              \
        vec3 perTile = sign(fieldTile) / max(fieldTile, 1e-20);                                                        \
        vec3 fade = smoothstep(fadeStart, 1.0 - fadeStart, (abs(at.p) + at.reach) * perTile);                          \
        vec2 bounds = vec2(1, 0);                                                                                      \
        float sum = 0.0;                                                                                               \
        for (SeamWalk walk = walkSeams(greaterThan(fade, vec3(0))); walk.more; nextSeams(walk)) {                      \
            vec2 value = tree(Probe(copyAcross(walk, at.p, fieldTile), at.reach, at.isPoint));                         \
            vec3 weights = mix(1.0 - fade, fade, walk.crosses);                                                        \
            sum += weights.x * weights.y * weights.z * value.x;                                                        \
            bounds = vec2(min(bounds.x, value.x), max(bounds.y, value.y));                                             \
        }                                                                                                              \
        fieldTile = vec3(0);                                                                                           \
        bool spansBothFades = any(greaterThan(at.reach * perTile, vec3(fadeStart)));                                   \
        return spansBothFades                  ? vec2(-1, 1)                                                           \
               : !at.isPoint || bounds.x < 0.0 ? bounds                                                                \
                                               : vec2(clamp(sum, bounds.x, bounds.y));                                 \
    }
