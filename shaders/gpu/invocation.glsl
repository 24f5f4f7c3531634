// Program::run(count) folds long runs into rows of groups, as one axis takes only 65,535.
// Include this after the layout of the work group.
uint groupIndex() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint invocationIndex() {
    return groupIndex() * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
}
