// A run may be cut into many dispatches (see gpu::Pacer), so a shader numbers itself by these and by no built-in.
// Include this after the layout of the work group.
uniform uvec2 dispatchPlace; // its first group, and the length of a stripe if that is not the dispatch's own
uniform uvec2 groupsAcross;  // of a run over a box

uint groupIndex() {
    return gl_WorkGroupID.y * max(dispatchPlace.y, gl_NumWorkGroups.x) + dispatchPlace.x + gl_WorkGroupID.x;
}

uint invocationIndex() {
    return groupIndex() * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
}

uvec3 groupInBox() {
    uint row = groupIndex() / groupsAcross.x;
    uint layer = row / groupsAcross.y;
    return uvec3(groupIndex() - row * groupsAcross.x, row - layer * groupsAcross.y, layer);
}

uvec3 invocationInBox() {
    return groupInBox() * gl_WorkGroupSize + gl_LocalInvocationID;
}
