// Puts new bodies in their slots.
#include "flow/bodies.glsl"

layout(std430) restrict readonly buffer Arrivals {
    FlowBody arrivals[];
};
uniform uint arrivalCount;

void main() {
    if (invocationIndex() >= arrivalCount)
        return;
    FlowBody body = arrivals[invocationIndex()];
    bodies[body.slot] = body;
    places[2u * body.slot] = vec4(body.home.xyz, body.shown);
}
