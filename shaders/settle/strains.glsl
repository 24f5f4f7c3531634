#include "settle/bodies.glsl"

layout(std430) restrict buffer Strains {
    Strain strains[];
};

// Sums are of integers, so the order of the neighbours changes no bit.
uint toSqueeze(float overlap, float size) {
    return uint(clamp(overlap / size, 0.0, 4.0) * squeezeSteps);
}

float trimOf(Strain strain) {
    float worst = uintBitsToFloat(strain.worst);
    return worst > harmless ? 0.5 * worst : 0.0;
}
