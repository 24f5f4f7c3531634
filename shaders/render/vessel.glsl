// The container as a thing that rays meet: a wall around it, or its solid. Set by VesselField::bind(), in voxels.
#include "render/surface.glsl"

// In Hit::sphere. Hit::triangle is then 1 if the ray comes from within the vessel's own material.
const uint theVessel = noSphere - 1u;

bool comesFromWithin(Hit hit) {
    return VESSEL != VesselForm::None && hit.sphere == theVessel && hit.triangle == 1u;
}

#if VESSEL != VesselForm::None

uniform sampler3D vesselField; // the container's normal, and its distance in cells
uniform vec3 vesselFieldLow;
uniform vec3 vesselFieldScale;
uniform float vesselCell;
uniform vec3 vesselLow;
uniform vec3 vesselHigh;
uniform float vesselReach; // from the container to the vessel's outer surface
uniform float vesselThickness;
uniform float vesselRim;
uniform float vesselTintLength; // after so much glass, white has become its colour

// The outward normal, of any length, and the signed distance.
vec4 vesselAt(vec3 point) {
    vec4 container = textureLod(vesselField, (point - vesselFieldLow) * vesselFieldScale, 0.0);
    float beyond = container.w * vesselCell - vesselReach;
#if VESSEL == VesselForm::Wall
    // Measured from the middle of the wall, which rounds the rim.
    float radius = 0.5 * vesselThickness;
    vec2 off = vec2(beyond + radius, max(point.y - vesselRim + radius, 0.0));
    vec4 vessel = vec4(off.x * container.xyz + vec3(0, off.y, 0), length(off) - radius);
#else
    vec4 vessel = point.y - vesselRim > beyond ? vec4(0, 1, 0, point.y - vesselRim) : vec4(container.xyz, beyond);
#endif
    bool isCut = SECTION != SectionMode::Off && beyondSection(point) > vessel.w;
    return isCut ? vec4(sectionPlane.xyz, beyondSection(point)) : vessel;
}

// How far off the surface a ray must start to be sure of its side, as texels and their filtering are coarse.
float vesselSkin() {
    return 0.02 * vesselCell + 0.002 * vesselReach;
}

struct Crossing {
    float along; // farAway if there is none
    float past;  // a little farther, and surely on the other side
    bool fromWithin;
};

Crossing crossVessel(Ray ray, float reach) {
    vec2 stretch = boxStretch(ray, vesselLow, vesselHigh);
    float end = min(min(stretch.y, reach), 3e7);
    // From the box on, as steps would be lost in the rounding of a long ray.
    vec3 start = ray.origin + stretch.x * ray.direction;
    float leastStep = VESSEL == VesselForm::Wall ? 0.5 * min(vesselCell, vesselThickness) : 0.5 * vesselCell;
    float along = 0.0, stride = 0.0;
    float before = vesselAt(start).w, here = before;
    float side = here < 0.0 ? -1.0 : 1.0;
    while (side * here >= 0.0 && along < end - stretch.x) {
        stride = max(0.85 * abs(here), leastStep);
        along += stride;
        before = here;
        here = vesselAt(start + along * ray.direction).w;
    }
    float met = stretch.x + along - stride * abs(here) / max(abs(here - before), 1e-20);
    return Crossing(side * here < 0.0 && met < end ? met : farAway, stretch.x + along, side < 0.0);
}

// The point is lifted by vesselSkin().
Surface vesselSurface(Ray ray, float along) {
    vec3 point = ray.origin + along * ray.direction;
    vec4 vessel = vesselAt(point);
    vec3 normal = normalize(vessel.xyz + 1e-9);
    return Surface(point + (vesselSkin() - vessel.w) * normal, normal);
}

#endif
