// A point near the seams of a wrapped block has copies just beyond the opposite faces, one for each set of those seams:
//     for (SeamWalk walk = walkSeams(near); walk.more; nextSeams(walk))
// The first set is empty, and stands for the point itself.
struct SeamWalk {
    bool more;
    uint near;
    uint chosen;
    vec3 crosses; // 1 along the axes whose seams are chosen
};

SeamWalk walkSeams(bvec3 near) {
    return SeamWalk(true, uint(dot(vec3(near), vec3(1, 2, 4))), 0u, vec3(0));
}

void nextSeams(inout SeamWalk walk) {
    walk.chosen = (walk.chosen - walk.near) & walk.near;
    walk.crosses = vec3(uvec3(walk.chosen) >> uvec3(0, 1, 2) & 1u);
    walk.more = walk.chosen != 0u;
}

// The point is relative to the block's middle.
vec3 copyAcross(SeamWalk walk, vec3 point, vec3 tile) {
    return point - mix(tile, -tile, lessThan(point, vec3(0))) * walk.crosses;
}
