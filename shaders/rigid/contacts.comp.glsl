// Finds the nearest sample of each near patch by branch and bound, and makes a contact of it.
#include "rigid/meeting.glsl"

#include "gpu/cut_loops.glsl"
#include "gpu/listing.glsl"
#include "rigid/strains.glsl"

layout(std430) restrict writeonly buffer Contacts {
    Contact contacts[];
};
uniform usamplerBuffer nearTexels;
uniform float slope;
uniform float gapTolerance; // a sample that is nearer by less than this need not be found
uniform float swell;

const float parting = 60.0; // how fast a contact turns to the line between the centres, as it deepens

// Returns the link to the body's next contact.
uint press(uvec2 pair, int side, uint contact, float width) {
    uint body = pair[side];
    if (width < swell) {
        float overlap = min(1.0 - width / swell, 16.0);
        atomicAdd(strains[body].squeeze, uint(overlap * stepsPerSwell));
        atomicAdd(strains[body].contacts, 1u);
    }
    return atomicExchange(strains[body].link, 1u + 2u * contact + uint(side));
}

void main() {
    if (invocationIndex() >= itemCount)
        return;
    uint item = texelFetch(nearTexels, int(invocationIndex())).x;
    Meeting meeting = openMeeting(item / patchesPerPiece);
    float least = contactReach;
    vec3 nearest = vec3(0);
    for (ivec2 nodes = nodesOfPatch(meeting.patches, int(item % patchesPerPiece)); nodes.x < nodes.y;) {
        Sample node = sampleAt(nodes.x);
        float spread = slope * node.radius * meeting.radius;
        float found = gapAt(meeting, node.point, max(least, 0.0) + 1.01 * spread + 1e-3);
        nearest = found < least ? node.point : nearest;
        least = min(found, least);
        nodes.x += found - spread < least - gapTolerance ? 1 : node.nodes;
    }
    noteCutLoops();
    if (least >= contactReach)
        return;

    bool isWall = meeting.pair.y == theBlock;
    vec3 point = meeting.offset + meeting.turn * nearest;
    float spread = isWall ? 0.01 * meeting.radius : max(0.5 * meeting.field.spacing, 0.01);
    vec3 normal = vec3(0, 1e-12, 0);
    for (int corner = 0; corner < 4; ++corner)
        normal += tetrahedronCorner(corner) * (roomAt(meeting, point + spread * tetrahedronCorner(corner),
                                                      least + meeting.allowance + 2.0 * spread) -
                                               (least + meeting.allowance));
    mat3 secondTurn = isWall ? mat3(1) : placedAt(meeting.pair.y).turn;
    normal = secondTurn * normalize(normal);
    // Two that are caught in each other push every way at once, and would stay so.
    vec3 apart = secondTurn * meeting.offset;
    if (!isWall && least < 0.0)
        normal = normalize(normal + min(-least * parting / min(meeting.radius, meeting.unit), 0.9) * apart /
                                        max(length(apart), 1e-9));
    vec3 firstLever = secondTurn * (meeting.turn * nearest) * meeting.unit;
    vec3 secondLever = secondTurn * point * meeting.unit;

    if (least < 0.0)
        noteFault(meeting.pair, overlapsFault, blamedForOverlap);
    uint place = atomicAdd(listedCount, 1u); // the host has made room for all
    uvec4 next = uvec4(0);
    if (moves(meeting.pair.x))
        next.x = press(meeting.pair, 0, place, least);
    if (moves(meeting.pair.y))
        next.y = press(meeting.pair, 1, place, least);
    contacts[place] = Contact(normal, least, cross(firstLever, normal), meeting.pair.x, cross(secondLever, normal),
                              meeting.pair.y, next);
}
