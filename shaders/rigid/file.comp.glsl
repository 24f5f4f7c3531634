// Files each body in its cell.
#include "rigid/bodies.glsl"

#include "settle/levels.glsl"

void main() {
    uint index = invocationIndex();
    if (index < bodyCount)
        links[index] = atomicExchange(heads[cellOf(ballOf(index))], index + 1u);
}
