// How surfaces scatter light. Directions point away from the surface, in a frame whose Z is the normal.
//
// A glossy lobe is defined as the very distribution that is sampled for it, with what would go below the surface
// mirrored back above. So no material loses or gains light at any roughness, at the price of exact reciprocity.
#include "render/colour.glsl"
#include "render/enums.hpp"
#include "render/sampler.glsl"

uniform usamplerBuffer paints; // see paint.comp.glsl
// Type, roughness, its variation, and the type's own number: gloss, refractive index or glow.
uniform vec4 materialTable[maxMaterials];

struct Material {
    int type;
    vec3 colour;
    float width; // of the GGX distribution
    float amount;
};

Material matt(vec3 colour) {
    return Material(MaterialType::Diffuse, colour, 1.0, 0.0);
}

Material materialOf(uint index) {
    uint paint = texelFetch(paints, int(index)).x;
    vec4 row = materialTable[paint >> 24 & 15u];
    float roughness = clamp(row.y + row.z * (float(paint >> 28) / 7.5 - 1.0), 0.03, 1.0);
    return Material(int(row.x), toLinear(unpackUnorm4x8(paint).rgb), roughness * roughness, row.w);
}

// A GGX facet as seen from `toEye` (Dupuy and Benyoub, "Sampling visible GGX normals with spherical caps", 2023).
vec3 sampleFacet(vec3 toEye, float width, vec2 draws) {
    vec3 stretched = normalize(vec3(width * toEye.xy, toEye.z));
    float height = (1.0 - draws.x) * (1.0 + stretched.z) - stretched.z;
    vec3 halfway = vec3(sqrt(max(1.0 - height * height, 0.0)) * onCircle(draws.y), height) + stretched;
    return normalize(vec3(width * halfway.xy, max(halfway.z, 1e-6)));
}

float facetDensity(vec3 halfway, float widthSquared) {
    float spread =
        (dot(halfway.xy, halfway.xy) / widthSquared + halfway.z * halfway.z + 1e-12) / (dot(halfway, halfway) + 1e-12);
    return halfway.z > 0.0 ? 1.0 / (pi * widthSquared * spread * spread) : 0.0;
}

float glossyDensity(vec3 toEye, vec3 toLight, float width) {
    float squared = width * width;
    float facets = facetDensity(toEye + toLight, squared) + facetDensity(toEye + toLight * vec3(1, 1, -1), squared);
    return facets / (2.0 * (toEye.z + sqrt(mix(toEye.z * toEye.z, 1.0, squared))));
}

// The colours of an opaque material's two lobes, and how often the glossy one is sampled.
struct Lobes {
    vec3 glossy;
    vec3 diffuse;
    float glossyChance;
};

Lobes lobesOf(Material material, vec3 toEye) {
    float slant = 1.0 - toEye.z;
    float grazing = slant * slant * slant * slant * slant * (1.0 - material.width);
    if (material.type == MaterialType::Metal)
        return Lobes(mix(material.colour, vec3(1), grazing), vec3(0), 1.0);
    float coat = material.type == MaterialType::Diffuse ? material.amount * mix(0.04, 1.0, grazing) : 0.0;
    vec3 diffuse = (1.0 - coat) * material.colour;
    return Lobes(vec3(coat), diffuse, coat / (coat + luminance(diffuse) + 1e-6));
}

// The light sent on for each unit that arrives from `toLight`, cosine included; then the density of sampleBounce().
vec4 scattering(Lobes lobes, float width, vec3 toEye, vec3 toLight) {
    float glossy = 0.0;
    if (lobes.glossyChance > 0.0)
        glossy = glossyDensity(toEye, toLight, width);
    float diffuse = toLight.z / pi;
    return vec4(lobes.glossy * glossy + lobes.diffuse * diffuse, mix(diffuse, glossy, lobes.glossyChance));
}

vec3 sampleBounce(Lobes lobes, float width, vec3 toEye, vec2 draws) {
    if (!happens(lobes.glossyChance, draws.x))
        return vec3(sqrt(draws.x) * onCircle(draws.y), sqrt(1.0 - draws.x));
    vec3 toLight = reflect(-toEye, sampleFacet(toEye, width, draws));
    return vec3(toLight.xy, max(abs(toLight.z), 1e-4));
}

// Fresnel's equations. `ratio` is the refractive index on this side over that on the other.
float reflectance(float cosine, float ratio) {
    float squared = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    if (squared <= 0.0)
        return 1.0;
    vec2 cosines = vec2(cosine, sqrt(squared));
    vec2 amplitudes = (ratio * cosines - cosines.yx) / (ratio * cosines + cosines.yx);
    return 0.5 * dot(amplitudes, amplitudes);
}

// What is left of light after `depth` diameters of glass.
vec3 glassTint(Material material, float depth) {
    return pow(max(material.colour, 1e-9), vec3(0.3 * depth));
}

// Reflects at glass, or passes through it and gives a negative Z.
vec3 sampleGlass(float width, float ratio, vec3 toEye, vec2 draws, inout float draw) {
    vec3 facet = sampleFacet(toEye, width, draws);
    bool reflects = happens(reflectance(clamp(dot(toEye, facet), 0.0, 1.0), ratio), draw);
    vec3 onward = reflects ? reflect(-toEye, facet) : refract(-toEye, facet, ratio);
    return normalize(vec3(onward.xy, (reflects ? 1.0 : -1.0) * max(abs(onward.z), 1e-4)));
}
