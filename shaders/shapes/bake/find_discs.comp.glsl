// Finds the surface in each leaf cell, if it is there.
#include "shapes/bake/bake.glsl"
#include "source.glsl"

const float halfDiagonal = 0.867;

// Goes from the centre along the slope until the sign changes, then bisects. The slope is taken across the whole cell,
// so that no cliff is missed, and the first try is a short one, so that no crack is stepped over. All samples share one
// call, which keeps the shader small.
vec4 searchForDisc(vec3 centre, bool searching) {
    const int slopeSamples = 7;
    vec3 slope = vec3(0);
    vec3 towards = vec3(0);
    vec3 offset = vec3(0);
    vec2 near = vec2(0); // distance along `towards`, and value
    vec2 far = vec2(-1, 0);
    for (int taken = 0; searching; ++taken) {
        float value = clamp(sourceValue(pointOfCells(centre + offset)) / boundLayout().cell, -1e6, 1e6);
        if (taken == 0)
            near.y = value;
        else if (taken < slopeSamples)
            slope += 2.0 * offset * value;
        else if ((value < 0.0) == (near.y < 0.0))
            near = vec2(length(offset), value);
        else
            far = vec2(length(offset), value);

        if (taken + 1 < slopeSamples) {
            offset = vec3(equal(ivec3(taken / 2), ivec3(0, 1, 2))) * (taken % 2 == 0 ? 0.5 : -0.5);
        } else if (taken + 1 == slopeSamples) {
            searching = abs(near.y) < 2.0 * length(slope);
            towards = slope * ((near.y < 0.0 ? 1.0 : -1.0) / max(length(slope), 1e-20));
            offset = towards * min(abs(near.y) + 0.04, halfDiagonal);
        } else if (far.x < 0.0) {
            searching = near.x < halfDiagonal - 0.01;
            offset = towards * halfDiagonal;
        } else {
            searching = far.x - near.x > 0.06;
            offset = towards * 0.5 * (near.x + far.x);
        }
    }
    if (far.x < 0.0)
        return vec4(0);
    float crossing = mix(near.x, far.x, near.y / (near.y - far.y));
    return vec4(towards, crossing) * (near.y < 0.0 ? 1.0 : -1.0);
}

void main() {
    if (invocationIndex() >= endItem)
        return;
    vec3 centre = vec3(itemCell()) + 0.5;
    vec4 given;
    bool settled = sourceDisc(pointOfCells(centre), boundLayout().cell, given);
    vec4 found = searchForDisc(centre, !settled);
    vec4 disc = settled ? vec4(given.xyz, given.w / boundLayout().cell) : found;
    bool crossesCell = abs(disc.w) < 0.5 * dot(abs(disc.xyz), vec3(1)) + 0.1;
    treeWords[levelStart + invocationIndex()] = crossesCell ? packSnorm4x8(disc) : 0u;
    noteCutLoops();
}
