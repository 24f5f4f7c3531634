// Begins a survey: files each body in its cell, and forgets what the last survey found.
#include "settle/bodies.glsl"
#include "settle/levels.glsl"
#include "settle/strains.glsl"

layout(std430) restrict writeonly buffer SurveyWords {
    uint surveyWords[];
};
uniform uint surveyWordCount;

void main() {
    uint index = invocationIndex();
    if (index < surveyWordCount)
        surveyWords[index] = 0u;
    if (index >= bodyCount)
        return;
    vec4 body = bodies[currentBodies + index];
    if (body.w < 0.0)
        return;
    if (WRAPS && index >= pinCount)
        bodies[currentBodies + index].xyz = body.xyz = copyInBlock(body.xyz);
    uint cell = cellOf(body);
    links[index] = atomicExchange(heads[cell], index + 1u);
    strains[index] = Strain(0u, 0u, 0u, toBits(body.w), cell, 0u);
}
