#include "render/enums.hpp"
#include "render/records.hpp"

struct Ray {
    vec3 origin;
    vec3 direction; // of length 1
};

// Where the ray enters a box and where it leaves. If it misses, it leaves first.
vec2 boxStretch(Ray ray, vec3 low, vec3 high) {
    vec3 perUnit = (2.0 * step(0.0, ray.direction) - 1.0) / max(abs(ray.direction), 1e-20);
    vec3 toLow = (low - ray.origin) * perUnit, toHigh = (high - ray.origin) * perUnit;
    vec3 entries = min(toLow, toHigh), exits = max(toLow, toHigh);
    return vec2(max(max(entries.x, entries.y), max(entries.z, 0.0)), min(min(exits.x, exits.y), exits.z));
}
