// One body's samples against another body, the block or, with AGAINST_CONTAINER, the container.
#include "rigid/bodies.glsl"

#include "chosen_wall.glsl"
#include "rigid/samples.glsl"

uniform usamplerBuffer pairTexels;
uniform float contactReach; // gaps up to this wide are contacts

// A sphere under this share of a piece's radius is measured from its centre, and a larger one from the piece's cover.
const float smallSphere = 0.07;

struct Meeting {
    uvec2 pair;
    float radius; // of the first
    ivec2 patches;
    mat3 turn; // into the frame of the second, with the scale
    vec3 offset;
    float unit; // of that frame
    Field field;
    float allowance; // what the gap loses
};

float clearanceOf(uint index) {
    return uintBitsToFloat(bodyTexel(index, 3).w);
}

Meeting openMeeting(uint index) {
    uvec2 pair = AGAINST_CONTAINER == 1 ? uvec2(fixedCount + index, theBlock) : texelFetch(pairTexels, int(index)).xy;
    bool isWall = pair.y == theBlock;
    Placed first = placedAt(pair.x);
    Placed second = placedAt(isWall ? pair.x : pair.y);
    Field field = fieldOf(second.kind);
    bool isBall = first.kind == noPiece;
    Meeting meeting = Meeting(pair, first.radius, patchesOf(first.kind, isWall ? AGAINST_CONTAINER == 1 : field.isBall),
                              first.radius * first.turn, first.centre - 0.5 * gridExtent, 1.0, field,
                              clearanceOf(pair.x) + (isBall ? first.radius : 0.0));
    if (AGAINST_CONTAINER == 1)
        meeting.allowance += first.radius * kindPart(first.kind, KindPart::FieldPlace).w;
    if (isWall)
        return meeting;
    meeting.turn = transpose(second.turn) * meeting.turn / second.radius;
    meeting.offset = shortest(first.centre - second.centre) * second.turn / second.radius;
    meeting.unit = second.radius;
    meeting.allowance -= isBall && !field.isBall ? max(first.radius - smallSphere * second.radius, 0.0) : 0.0;
    // The triangles are checked for crossings alone, so a gap has to allow for the field's error.
    meeting.allowance += clearanceOf(pair.y) + gap + min(gap, 0.5 * field.spacing * second.radius);
    return meeting;
}

// Of a point in the second's frame. It need not be sought past `wanted`.
float roomAt(Meeting meeting, vec3 point, float wanted) {
#if AGAINST_CONTAINER
    return containerRoom(point + 0.5 * gridExtent, wanted);
#else
    float fromBody = meeting.unit * fieldAt(meeting.field, point);
    return meeting.pair.y == theBlock ? blockRoom(point) : fromBody;
#endif
}

// Of a point in the first's frame.
float gapAt(Meeting meeting, vec3 point, float wanted) {
    return roomAt(meeting, meeting.offset + meeting.turn * point, wanted + meeting.allowance) - meeting.allowance;
}
