// How surfaces scatter light. Directions point away from the surface, in a frame whose Z is the normal.
//
// A glossy lobe is defined as the very distribution that is sampled for it, with what would go below the surface
// mirrored back above. So no material loses or gains light at any roughness, at the price of exact reciprocity.
#include "render/colour.glsl"
#include "render/enums.hpp"
#include "render/sampler.glsl"

uniform usamplerBuffer paints; // see paint.comp.glsl
// Type, roughness, its variation, and the type's own number: gloss, refractive index, glow, iridescence or
// translucency.
uniform vec4 materialTable[maxMaterials];
uniform vec4 vesselFinish;
uniform vec3 vesselColour;

struct Material {
    int type;
    vec3 colour;
    float width; // of the GGX distribution
    float amount;
};

Material matt(vec3 colour) {
    return Material(MaterialType::Diffuse, colour, 1.0, 0.0);
}

// `variation` is from -1 to 1.
Material materialOfRow(vec4 row, vec3 colour, float variation) {
    float roughness = clamp(row.y + row.z * variation, 0.03, 1.0);
    return Material(int(row.x), colour, roughness * roughness, row.w);
}

Material materialOf(uint index) {
    uint paint = texelFetch(paints, int(index)).x;
    return materialOfRow(materialTable[paint >> 24 & 15u], toLinear(unpackUnorm4x8(paint).rgb),
                         float(paint >> 28) / 7.5 - 1.0);
}

Material vesselMaterial() {
    return materialOfRow(vesselFinish, vesselColour, 0.0);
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

// What makes the densities of the facets that are seen from `toEye` add up to 1.
float facetMasking(vec3 toEye, float widthSquared) {
    return 2.0 / (toEye.z + sqrt(mix(toEye.z * toEye.z, 1.0, widthSquared)));
}

float glossyDensity(vec3 toEye, vec3 toLight, float width) {
    float squared = width * width;
    float facets = facetDensity(toEye + toLight, squared) + facetDensity(toEye + toLight * vec3(1, 1, -1), squared);
    return 0.25 * facets * facetMasking(toEye, squared);
}

// The colours of an opaque material's two lobes, and how often the glossy one is sampled.
struct Lobes {
    vec3 glossy;
    vec3 diffuse;
    float glossyChance;
};

// How far a reflection has gone towards white (Schlick's approximation).
float grazingOf(Material material, float cosine) {
    float slant = 1.0 - cosine;
    return slant * slant * slant * slant * slant * (1.0 - material.width);
}

#if LAYERED
// Nacre's thin plates reflect one hue, which turns with the angle, and let its complement through to the body.
Lobes pearlLobes(Material material, float cosine) {
    float phase = 1.25 * cosine + 3.0 * dot(material.colour, vec3(1, -1, 0.5));
    vec3 film = 1.0 + 0.5 * material.amount * cos(2.0 * pi * (phase + vec3(0, 0.42, 0.2)));
    vec3 lustre = mix(0.5 * film, vec3(1), grazingOf(material, cosine));
    return Lobes(lustre * mix(material.colour, vec3(1), 0.2), (1.0 - lustre) * material.colour, 0.55);
}

float candyCoat(Material material, float cosine) {
    return mix(0.06, 1.0, grazingOf(material, cosine));
}

// The share of light that goes into candy, and leaves it elsewhere.
float candyPassage(Material material, float cosine) {
    return 0.8 * material.amount * (1.0 - candyCoat(material, cosine));
}

// For the rest of the light. Towards the rim it has crossed more of the tinted glaze.
Lobes candyLobes(Material material, float cosine) {
    float coat = candyCoat(material, cosine) / (1.0 - candyPassage(material, cosine));
    return Lobes(vec3(coat), (1.0 - coat) * pow(max(material.colour, 1e-9), vec3(1.7 - 0.6 * cosine)), max(coat, 0.3));
}
#endif

Lobes lobesOf(Material material, vec3 toEye) {
#if LAYERED
    if (material.type == MaterialType::Pearl)
        return pearlLobes(material, toEye.z);
    if (material.type == MaterialType::Candy)
        return candyLobes(material, toEye.z);
#endif
    float grazing = grazingOf(material, toEye.z);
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

// The direction after a reflection at a facet of glass, or after passing through it, which gives a negative Z.
vec3 turnAtGlass(vec3 toEye, vec3 facet, float ratio, bool reflects) {
    vec3 onward = reflects ? reflect(-toEye, facet) : refract(-toEye, facet, ratio);
    return normalize(vec3(onward.xy, (reflects ? 1.0 : -1.0) * max(abs(onward.z), 1e-4)));
}

// The density with which a sampled facet refracts to `onward`, then that times the share of the light which it lets
// through (Walter et al., "Microfacet models for refraction through rough surfaces", 2007).
vec2 refraction(vec3 toEye, vec3 onward, float width, float ratio) {
    vec3 halfway = ratio * toEye + onward;
    vec3 facet = normalize(halfway + vec3(0, 0, 1e-9)) * (halfway.z < 0.0 ? -1.0 : 1.0);
    float entering = clamp(dot(toEye, facet), 0.0, 1.0), leaving = max(-dot(onward, facet), 0.0);
    float facets = facetDensity(facet, width * width) * facetMasking(toEye, width * width) * entering;
    return facets * leaving / max(dot(halfway, halfway), 1e-9) * vec2(1, 1.0 - reflectance(entering, ratio));
}

// The same for either way that turnAtGlass() may go.
vec2 glassScattering(vec3 toEye, vec3 onward, float width, float ratio) {
    if (onward.z < 0.0)
        return refraction(toEye, onward, width, ratio) + refraction(toEye, onward * vec3(1, 1, -1), width, ratio);
    float cosine = min(0.5 * length(toEye + onward), 1.0);
    return glossyDensity(toEye, onward, width) * vec2(1, reflectance(cosine, ratio));
}
