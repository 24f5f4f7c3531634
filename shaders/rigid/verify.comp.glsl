// Tests each pair on its triangles: the first body's edges against the second's faces, a sphere or the block.
#include "rigid/meeting.glsl"

#include "gpu/cut_loops.glsl"
#include "gpu/listing.glsl"
#include "pieces/triangles.glsl"
#include "rigid/strains.glsl"
#include "shapes/triangles.glsl"

uniform uint lanesPerPair;

// Whether the second body may come within `radius` of a point of its frame.
bool mayMeet(Meeting meeting, vec3 point, float radius) {
    bool isWall = meeting.pair.y == theBlock;
    float doubt = isWall ? 0.0 : meeting.field.spacing * meeting.unit + gap;
    return roomAt(meeting, point, 0.0) < radius * meeting.unit + doubt;
}

bool crosses(Meeting meeting, uint otherKind, mat3 corners) {
    if (meeting.pair.y == theBlock)
        return min(blockRoom(corners[0]), min(blockRoom(corners[1]), blockRoom(corners[2]))) < 0.0;
    if (meeting.field.isBall)
        return (length(nearestOnTriangle(corners)) - 1.0) * meeting.unit < gap;
    bool crossed = false;
    for (int side = 0; side < 3 && !crossed; ++side) {
        vec3 edge = corners[1] - corners[0];
        // Of a long edge, only the stretch that comes near is cast.
        vec3 direction = edge / max(length(edge), 1e-20);
        vec2 near = vec2(0, length(edge));
        for (int look = 0; look < 6 && near.x < near.y; ++look) {
            float room =
                max(fieldAt(meeting.field, corners[0] + near[look % 2] * direction) - meeting.field.spacing, 0.0);
            near += look % 2 == 0 ? vec2(room, 0) : vec2(0, -room);
        }
        if (near.x < near.y)
            crossed = castAtPiece(otherKind, corners[0], direction, near.xx, near.y, true).triangle != noTriangle;
        corners = mat3(corners[1], corners[2], corners[0]);
    }
    return crossed;
}

void main() {
    uint index = invocationIndex() / lanesPerPair;
    if (index >= itemCount)
        return;
    Meeting meeting = openMeeting(index);
    if ((strains[laterOf(meeting.pair)].faults & blamedForOverlap) != 0u)
        return;
    uvec4 starts = uvec4(kindPart(bodyTexel(meeting.pair.x, 2).w, KindPart::Starts));
    uint otherKind = meeting.pair.y == theBlock ? noPiece : bodyTexel(meeting.pair.y, 2).w;
    float scale = meeting.radius / meeting.unit;
    uint clusters = (starts.w + trianglesPerCluster - 1u) / trianglesPerCluster;
    uint lane = invocationIndex() % lanesPerPair;
    uint perCluster = clamp(lanesPerPair / 256u, 1u, trianglesPerCluster);
    bool crossed = false;
    // Each lane first finds a near cluster, so that neighbouring lanes test theirs together.
    for (uint cluster = lane / perCluster; cluster < clusters && !crossed; cluster += lanesPerPair / perCluster) {
        for (; cluster < clusters; cluster += lanesPerPair / perCluster) {
            vec4 ball = uintBitsToFloat(texelFetch(pieceSamples, int(starts.z + cluster)));
            if (mayMeet(meeting, meeting.offset + meeting.turn * ball.xyz, scale * ball.w))
                break;
        }
        uint end = min((cluster + 1u) * trianglesPerCluster, starts.w);
        for (uint triangle = cluster * trianglesPerCluster + lane % perCluster; triangle < end && !crossed;
             triangle += perCluster)
            crossed = crosses(meeting, otherKind,
                              meeting.turn * cornersOf(starts.y + triangle) + outerProduct(meeting.offset, vec3(1)));
    }
    if (crossed)
        noteFault(meeting.pair, crossesFault, blamedForCrossing);
    noteCutLoops();
}
