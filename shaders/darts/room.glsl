// The free room at a point. Every pass measures with these functions, which round alike in all of them, so a dart's
// radius is the same whichever pass meets its nearest sphere. Lengths are in voxels.
#include "spheres/balls.glsl"
#include "spheres/cell_lists.glsl"
#include "spheres/sphere.glsl"

#include "darts/dart_order.hpp"

uniform vec3 halfBlock; // far away along an axis that wraps
uniform float gap;
uniform float roomFraction;
uniform float leastRadius;
uniform DartOrder sceneOrder;

vec3 centreOfFirstHash(uint hash) {
    uint second = wangHash(hash);
    return centreOfHashes(uvec3(hash, second, wangHash(second)), gridExtent);
}

bool isEnough(float room) {
    precise float taken = roomFraction * room;
    return taken >= leastRadius;
}

vec3 roomToEachWall(vec3 point) {
    precise vec3 room = halfBlock - abs(point - 0.5 * gridExtent);
    return room;
}

float roomToWalls(vec3 point) {
    vec3 room = roomToEachWall(point);
    return min(room.x, min(room.y, room.z));
}

float roomToSphere(vec3 point, uint index) {
    vec4 ball = sphereBall(index);
    precise vec3 offset = shortest(point - ball.xyz);
    precise float room = sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z) - ball.w - gap;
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
