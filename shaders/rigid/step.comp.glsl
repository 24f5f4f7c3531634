// Moves and turns each body by one step, under the contacts of the last survey.
#include "rigid/shifts.glsl"
#include "rigid/strains.glsl"

uniform usamplerBuffer contactTexels;
uniform uint nextShifts;
uniform int turning;
uniform float swell;
uniform float stride; // how far any point of a body may move in a round
uniform float speedLimit;
uniform float inertia;
uniform float jostle;
uniform float gravity;
uniform float mostBorne; // a body that overlaps by this much weighs nothing, so that tall piles are not crushed
uniform uint stepNumber;

const float stiffness = 3.0;
const float forceSteps = 65536.0; // to the swell

vec3 randomVector(inout uint chain) {
    chain = wangHash(chain);
    return vec3(uvec3(chain) >> uvec3(0, 10, 20) & 1023u) / 511.5 - 1.0;
}

float limitOf(vec3 moved, vec3 turned, float radius, float most) {
    return min(most / max(length(moved) + radius * length(turned), 1e-20), 1.0);
}

void main() {
    uint index = fixedCount + invocationIndex();
    if (index >= bodyCount)
        return;
    Placed body = placedAt(index);
    vec4 mass = body.radius * kindPart(body.kind, KindPart::Mass);
    mat2x3 own = shiftOf(index);

    // A turn counts as the distance that the mass moves by it.
    ivec3 force = ivec3(0), torque = ivec3(0);
    int weight = 0;
    float deepest = 0.0;
    for (uint link = strains[index].link; link != 0u;) {
        int first = 4 * int((link - 1u) / 2u);
        bool isSecond = (link & 1u) == 0u;
        vec4 plane = uintBitsToFloat(texelFetch(contactTexels, first));
        uvec4 near = texelFetch(contactTexels, first + (isSecond ? 2 : 1));
        uvec4 far = texelFetch(contactTexels, first + (isSecond ? 1 : 2));
        uvec2 next = texelFetch(contactTexels, first + 3).xy;
        link = isSecond ? next.y : next.x;
        float side = isSecond ? -1.0 : 1.0;
        vec3 normal = side * plane.xyz, arm = side * uintBitsToFloat(near.xyz);
        mat2x3 others = shiftOf(far.w);
        float width = plane.w + dot(normal, own[0] - others[0]) + dot(arm, own[1]) -
                      side * dot(uintBitsToFloat(far.xyz), others[1]);
        float overlap = clamp(1.0 - width / swell, 0.0, 16.0);
        arm /= mass.w;
        float push = overlap * forceSteps;
        force += ivec3(normal * push);
        torque += ivec3(arm * push);
        weight += overlap > 0.0 ? int(256.0 * (1.0 + dot(arm, arm))) : 0;
        deepest = max(deepest, overlap * swell);
    }

    vec4 velocity = uintBitsToFloat(bodyTexel(index, 4));
    uvec4 spinAndDart = bodyTexel(index, 5);
    uint chain = spinAndDart.w * 0x9e3779b9u + stepNumber;
    float yielding = stiffness * swell / forceSteps / (float(weight) / 256.0 + 2.0);
    velocity.w = mix(velocity.w, min(deepest / mostBorne, 1.0), 0.05);
    vec3 fall = vec3(0, -gravity * (1.0 - velocity.w), 0);
    velocity.xyz = inertia * velocity.xyz + yielding * vec3(force) + fall + jostle * randomVector(chain);
    // Weight tips a body only as far as something holds it up.
    vec3 held = max(fall, vec3(0, -yielding * max(float(force.y), 0.0), 0));
    vec3 spin =
        inertia * uintBitsToFloat(spinAndDart.xyz) +
        (yielding * vec3(torque) + cross(body.turn * mass.xyz, held) / mass.w + jostle * randomVector(chain)) / mass.w;

    vec3 footing = uintBitsToFloat(bodyTexel(index, 3).xyz), guide = uintBitsToFloat(bodyTexel(index, 2).xyz);
    velocity.xyz -= footing * dot(footing, velocity.xyz);
    spin = turning == Turning::None || body.kind == noPiece ? vec3(0)
           : turning == Turning::Free                       ? spin
                                                            : guide * dot(guide, spin);
    float slowing = limitOf(velocity.xyz, spin, mass.w, speedLimit);
    mat2x3 shift = own + slowing * mat2x3(velocity.xyz, spin);
    shift *= limitOf(shift[0], shift[1], body.radius, stride);

    shifts[nextShifts + 2u * index] = vec4(shift[0], 0);
    shifts[nextShifts + 2u * index + 1u] = vec4(shift[1], 0);
    bodies[index].velocity = shift[0] - own[0];
    bodies[index].spared = velocity.w;
    bodies[index].spin = shift[1] - own[1];
}
