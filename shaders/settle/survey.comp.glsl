// Ends a survey: adds up what it found, and ranks the bodies that could be culled. A second run may then cull the
// highest ranks. No two of those are neighbours, as taking out one may be enough for both.
#include "settle/bodies.glsl"
#include "settle/levels.glsl"
#include "settle/motions.glsl"
#include "settle/neighbours.glsl"
#include "settle/origins.glsl"
#include "settle/strains.glsl"

layout(std430) restrict buffer Survey {
    SurveySums sums;
};

uniform int run;
uniform vec2 fullRadii;
uniform float mostTrim;    // over the least size nearby
uniform float movingSpeed; // likewise
uniform float mostSize;
uniform float leastSize;
uniform bool keepsAll;   // a sphere shrinks rather than goes, if it may
uniform bool keepsSizes; // none may shrink
uniform uint leastCulledRank;

// A body with few neighbours counts as having this many: in the pressure, and in how urgently it must go.
const uint fewestNear = 6u;
const uint urgentNear = 9u;

bool isMisfit(Strain strain, float size) {
    float trim = trimOf(strain);
    return trim > 0.0 && (size - halfGap - trim < fullRadii.x || trim > mostTrim * uintBitsToFloat(strain.leastNear));
}

// 0 for one that fits.
float urgencyOf(uint index) {
    Strain strain = strains[index];
    float squeeze = float(strain.squeeze + 1u) / float(max(strain.near, urgentNear));
    float size = bodyAt(index).w;
    return index >= pinCount && isMisfit(strain, size) ? squeeze : 0.0;
}

bool isMostUrgent(uint index, float urgency) {
    bool most = true;
    uvec4 four = uvec4(moreFollow);
    for (uint quad = 0u; most && (four.x & moreFollow) != 0u; ++quad) {
        four = neighbourQuad(index, quad);
        for (int place = 0; place < 4 && most; ++place) {
            uint other = four[place] & bodyMask;
            float others = urgencyOf(other);
            most = others < urgency || other == index;
            if (others == urgency && !most)
                most = origins[other].index < origins[index].index;
        }
    }
    return most;
}

void rank(uint index) {
    Strain strain = strains[index];
    heads[strain.cell] = 0u; // for the next survey
    if (index < pinCount)
        return;
    float urgency = urgencyOf(index);
    if (urgency > 0.0 && isMostUrgent(index, urgency)) {
        uint bin = uint(clamp(40.0 * (log2(urgency) + 4.0), 0.0, float(rankBins - 1u)));
        strains[index].rank = bin + 1u;
        atomicAdd(sums.ranks[bin], 1u);
    }
    uint slot = groupIndex() % tallySlots;
    float speed = length(motionOf(index).xyz) / min(uintBitsToFloat(strain.leastNear), mostSize);
    float squeeze = min(float(strain.squeeze) / (squeezeSteps * swell), 32.0 * float(strain.near));
    atomicAdd(sums.tallies[slot].alive, 1u);
    atomicAdd(sums.tallies[slot].squeeze, uint(squeeze * swellSteps + 0.5));
    atomicAdd(sums.tallies[slot].near, max(strain.near, fewestNear));
    if (urgency > 0.0)
        atomicAdd(sums.tallies[slot].misfits, 1u);
    if (speed > movingSpeed)
        atomicAdd(sums.tallies[slot].moving, 1u);
}

// Frees about the room of the least sphere nearby: one that is far larger only shrinks, or it would leave a cave.
void cull(uint index) {
    float size = bodies[currentBodies + index].w;
    float near = uintBitsToFloat(strains[index].leastNear);
    float trim = trimOf(strains[index]);
    float smaller = min(pow(max(size * size * size - near * near * near, 1e-9), 1.0 / 3.0), size - trim);
    if (smaller < max(near, leastSize))
        smaller =
            keepsAll && size - trim > leastSize ? max(size - max(2.0 * trim, swell * near), leastSize) : culledSize;
    smaller = keepsSizes ? culledSize : smaller;
    bodies[currentBodies + index].w = smaller;
    origins[index].radius = smaller - halfGap;
}

void main() {
    uint index = invocationIndex();
    if (index >= bodyCount || bodies[currentBodies + index].w < 0.0)
        return;
    if (run == SurveyRun::Rank)
        rank(index);
    else if (run == SurveyRun::Grow && index >= pinCount)
        bodies[currentBodies + index].w = scale * (origins[index].radius + halfGap);
    else if (run == SurveyRun::Cull && strains[index].rank >= leastCulledRank)
        cull(index);
}
