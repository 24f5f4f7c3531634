// Lists the patches of each pair's first body that may come near the second.
#include "rigid/meeting.glsl"

#include "gpu/cut_loops.glsl"
#include "gpu/listing.glsl"

layout(std430) restrict writeonly buffer NearPatches {
    uint nearPatches[];
};
uniform float slope; // a patch's gap is taken to fall no faster than this; 1 is sure

void main() {
    uint index = invocationIndex();
    if (index >= itemCount)
        return;
    Meeting meeting = openMeeting(index);
    uint near = 0u;
    // The first turn takes the whole body.
    for (int which = -1; which < meeting.patches.y; ++which) {
        vec4 ball = which < 0 ? vec4(0, 0, 0, 1.0 / slope) : patchBall(meeting.patches, which);
        float reach = contactReach + slope * ball.w * meeting.radius;
        bool isNear = gapAt(meeting, ball.xyz, 1.01 * reach + 1e-3) < reach;
        if (which < 0 && !isNear)
            break;
        near |= which < 0 ? 0u : uint(isNear) << which;
    }
    uint place = near != 0u ? atomicAdd(listedCount, bitCount(near)) : 0u;
    for (; near != 0u && place < listRoom; near &= near - 1u)
        nearPatches[place++] = index * patchesPerPiece + findLSB(near);
    noteCutLoops();
}
