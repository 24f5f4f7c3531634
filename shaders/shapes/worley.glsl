#include "shapes/noise.glsl"

// Worley, "A Cellular Texture Basis Function", 1996, with a shape in place of each point. An octave first visits the
// probe's own cell; what it finds there, with the shape's extent, says how far the search must go.
struct WorleyWalk {
    Probe at;   // in cells of this octave
    vec3 every; // the lattice's period in them
    uint seed;
    int octave;
    int octaves;
    float roughness;
    float jitter;
    float rotate;
    float extent;
    uint salt;
    vec3 low; // the cells left to search are low..high from the probe's own, starting at `next`
    vec3 high;
    vec3 next;
    bool atHome;
    bool started;
    vec2 cut;
    vec2 nearest;
    float weight;
    float weights;
    vec2 result;
};

void startOctave(inout WorleyWalk walk) {
    walk.salt = layerSalt(walk.seed, walk.octave);
    walk.low = walk.high = walk.next = vec3(0);
    walk.atHome = true;
    walk.nearest = vec2(walk.at.reach > 1.0 ? 0.0 : 1.0, 1);
}

WorleyWalk worleyField(Probe at, float scale, uint octaves, float roughness, float jitter, float rotate, float extent,
                       uint seed, vec3 offset) {
    Probe inCells = latticeProbe(at, offset, scale);
    inCells.reach += at.isPoint ? 0.0 : 3e-7 * length(inCells.p) + 1e-6;
    WorleyWalk walk =
        WorleyWalk(inCells, latticePeriod(scale), seed, 0, int(octaves), roughness, jitter, rotate, min(extent, 2.0),
                   0u, vec3(0), vec3(0), vec3(0), true, false, vec2(0), vec2(0), 1.0, 0.0, vec2(0));
    startOctave(walk);
    return walk;
}

void finishOctave(inout WorleyWalk walk) {
    walk.weights += walk.weight;
    walk.result = unitBounds(mix(walk.result, unitBounds(walk.nearest), walk.weight / walk.weights));
    walk.weight *= walk.roughness;
    walk.at.p *= 2.0;
    walk.at.reach *= 2.0;
    walk.every *= 2.0;
    ++walk.octave;
    startOctave(walk);
}

// Moves on by one cell, or to the next octave if no cell can lower the result.
void advanceWalk(inout WorleyWalk walk, vec3 fromHome) {
    if (walk.atHome) {
        float within = walk.nearest.x + walk.extent + walk.at.reach + 0.5 * walk.jitter;
        walk.low = ceil(fromHome - within);
        walk.high = floor(fromHome + within);
        walk.next = walk.low - vec3(1, 0, 0);
        walk.atHome = false;
    }
    walk.next.x += 1.0;
    if (walk.next.x > walk.high.x)
        walk.next.xy = vec2(walk.low.x, walk.next.y + 1.0);
    if (walk.next.y > walk.high.y)
        walk.next.yz = vec2(walk.low.y, walk.next.z + 1.0);
    if (!(walk.next.z <= walk.high.z && walk.nearest.x > 0.0))
        finishOctave(walk);
}

// By a random unit quaternion, drawn towards no turn.
vec3 turnAtRandom(vec3 p, uint h, float amount) {
    vec4 drawn = vec4(hashedVector(mixBits(h)), abs(hashedVector(mixBits(~h)).x));
    return turnedByQuaternion(p, normalize(mix(vec4(0, 0, 0, 1), normalize(drawn), amount)));
}

bool nextProbe(inout WorleyWalk walk, out Probe next) {
    next = walk.at;
    uint h = 0u;
    bool found = false;
    while (!found && walk.octave < walk.octaves) {
        if (walk.started)
            advanceWalk(walk, fract(walk.at.p) - 0.5);
        walk.started = true;
        h = mixBits(latticeKey(repeated(floor(walk.at.p) + walk.next, walk.every), walk.salt));
        next.p = fract(walk.at.p) - 0.5 - walk.next - 0.5 * walk.jitter * hashedVector(h);
        next.reach = walk.at.reach;
        walk.cut = boundsAround(length(next.p) - walk.extent, next.reach);
        found = walk.octave < walk.octaves && walk.cut.x < walk.nearest.x && walk.atHome == (walk.next == vec3(0));
    }
    next.p = turnAtRandom(next.p, h, walk.rotate);
    return found;
}

void takeBounds(inout WorleyWalk walk, vec2 shape) {
    walk.nearest = min(walk.nearest, max(shape, walk.cut));
}
