// For a shader that takes each cell of the vessel's field in turn. Set by VesselField.
#include "gpu/invocation.glsl"

uniform ivec3 fieldCells;
uniform uint endItem;

// False for the invocations past the last.
bool cellOfInvocation(out ivec3 cell) {
    uint item = invocationIndex();
    cell = ivec3(item, item / uint(fieldCells.x), item / uint(fieldCells.x * fieldCells.y)) % fieldCells;
    return item < endItem;
}
