// After the steps, each pair tells its two bodies how much room they have for what they claim and for what they show.
#include "flow/pair.glsl"

// A pair counts as snug up to a gap of this share of the smaller.
const float snugGap = 0.06;

// Of two that would overlap, each first gives up its growth. What is still too much is mostly the smaller one's to
// lose.
void limitShown(FlowPair pair, float span) {
    vec2 desired = vec2(bodies[pair.earlier].desired, bodies[pair.later].desired);
    if (desired.x + desired.y <= span + harmless || min(desired.x, desired.y) <= 0.0)
        return;
    vec2 kept = min(desired, vec2(bodies[pair.earlier].shown, bodies[pair.later].shown));
    vec2 growth = desired - kept;
    float spare = span - kept.x - kept.y;
    vec2 shares = spare > 0.0 ? growth : kept.yx * kept.yx + 1e-12;
    shares = bodies[pair.earlier].life == Life::Pin ? vec2(0, 1) : shares;
    vec2 limits = kept + spare * shares / (shares.x + shares.y);
    atomicMin(bodies[pair.earlier].limit, toOrdered(limits.x));
    atomicMin(bodies[pair.later].limit, toOrdered(limits.y));
}

// `other` is earlier, or else of a layer whose spheres have no order among them.
void yieldTo(uint index, uint other, float span) {
    // One that does not show yet would be wasted where another is on its way.
    float held = bodies[index].life == Life::Embryo ? max(bodies[other].goal, claimOf(other).w) : claimOf(other).w;
    if (bodies[other].life != Life::Dying && held > 0.0)
        atomicMin(bodies[index].room, toOrdered(span - held));
}

// Of those that squeeze each other, one is to go at a time.
void compareStress(uint index, uint other, bool losesTies) {
    float own = bodies[index].stress, others = bodies[other].stress;
    bool isBusy = bodies[other].life == Life::Dying || (bodies[other].age < youth && !isFixed(bodies[other].life));
    if (isBusy || others > own || (others == own && !losesTies))
        bodies[index].isRivalled = 1u;
}

void main() {
    if (invocationIndex() >= pairCount)
        return;
    FlowPair pair = pairAt(invocationIndex());
    vec4 earlier = claimOf(pair.earlier), later = claimOf(pair.later);
    uvec2 layers = uvec2(bodies[pair.earlier].layer, bodies[pair.later].layer);
    float span = distanceBetween(earlier.xyz, later.xyz) - ways[max(layers.x, layers.y)].gap;
    limitShown(pair, span);

    bool areEquals = layers.x == layers.y && ways[layers.x].takesRoom == 0u && !isFixed(bodies[pair.earlier].life);
    vec2 goals = vec2(bodies[pair.earlier].goal, bodies[pair.later].goal);
    if (!areEquals || goals.x >= displacedShare * goals.y)
        yieldTo(pair.later, pair.earlier, span);
    if (areEquals && goals.y >= displacedShare * goals.x && bodies[pair.later].life != Life::Embryo)
        yieldTo(pair.earlier, pair.later, span);

    float nearness = min(1.0 - (span - earlier.w - later.w) / (snugGap * max(min(earlier.w, later.w), 1e-6)), 1.0);
    if (nearness <= 0.0)
        return;
    atomicAdd(bodies[pair.earlier].nearness, uint(nearness * nearnessSteps));
    atomicAdd(bodies[pair.later].nearness, uint(nearness * nearnessSteps));
    compareStress(pair.earlier, pair.later, false);
    compareStress(pair.later, pair.earlier, true);
}
