// The free room at a point. Every pass measures with these functions, which round alike in all of them, so a dart's
// radius is the same whichever pass meets its nearest sphere. Lengths are in voxels.
#include "spheres/balls.glsl"
#include "spheres/cell_lists.glsl"
#include "spheres/sphere.glsl"

#include "darts/aim.glsl"

uniform vec3 halfBlock; // far away along an axis that wraps
uniform float gap;
uniform float roomFraction;
uniform float leastRadius;   // with which a dart stays in the running
uniform float landingRadius; // with which it lands

#ifndef ON_SURFACE
#define ON_SURFACE 0
#endif

// On a surface, room is measured from a dart's foot, for a sphere whose centre lies this far off it for each unit of
// radius. A smaller one lies within a larger, just as with a fixed centre.
vec3 lean = vec3(0);

bool isEnough(float room) {
    precise float taken = roomFraction * room;
    return taken >= leastRadius;
}

vec3 roomToEachWall(vec3 point) {
#if ON_SURFACE
    precise vec3 offset = point - 0.5 * gridExtent;
    precise vec3 room = min((halfBlock - offset) / max(1.0 + lean, 1e-9), (halfBlock + offset) / max(1.0 - lean, 1e-9));
#else
    precise vec3 room = halfBlock - abs(point - 0.5 * gridExtent);
#endif
    return room;
}

float roomToWalls(vec3 point) {
    vec3 room = roomToEachWall(point);
    return min(room.x, min(room.y, room.z));
}

float roomToSphere(vec3 point, uint index) {
    vec4 ball = sphereBall(index);
    precise vec3 offset = shortest(point - ball.xyz);
#if ON_SURFACE
    // The root of |offset + room * lean| = keptOff + room.
    precise float keptOff = ball.w + gap;
    precise float spare = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z - keptOff * keptOff;
    precise float closing = keptOff - (lean.x * offset.x + lean.y * offset.y + lean.z * offset.z);
    precise float upright = max(1.0 - (lean.x * lean.x + lean.y * lean.y + lean.z * lean.z), 0.0);
    precise float room = spare / max(closing + sqrt(max(closing * closing + upright * spare, 0.0)), 1e-9);
#else
    precise float room = sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z) - ball.w - gap;
#endif
    return room;
}

// Stops as soon as the room is too little. It takes four places of the list at a time, so that their loads overlap;
// an unused place names sphere 0, and to measure against one more sphere does no harm.
float roomInCell(vec3 point, ivec3 cell, float room) {
    uint quad = cellIndex(cell) * (wordsPerCell / 4u);
    uvec4 head = cellQuad(quad);
    if (head.x == 0u)
        return room;
    uint lastQuad = quad + (min(head.x, inlineSpheres) + firstSphereWord - 1u) / 4u;
    room = min(room, roomToSphere(point, head[firstSphereWord]));
    do {
        uvec4 indices = cellQuad(++quad);
        room = min(room, min(min(roomToSphere(point, indices.x), roomToSphere(point, indices.y)),
                             min(roomToSphere(point, indices.z), roomToSphere(point, indices.w))));
    } while (quad < lastQuad && isEnough(room));
    for (uvec2 link = uvec2(0u, head[linkWord]); link.y != 0u && isEnough(room);) {
        link = cellLink(link.y);
        room = min(room, roomToSphere(point, link.x));
    }
    return room;
}

// An upper bound from one cell. As cells list all spheres within the least room, it tells whether there is enough.
float nearbyRoom(vec3 point) {
    return roomInCell(point, cellAt(point), roomToWalls(point));
}
