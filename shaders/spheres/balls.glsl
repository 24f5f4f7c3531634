// The centre and radius of each sphere of a SphereSet, in voxels.
#ifndef SPHERE_ACCESS
#define SPHERE_ACCESS readonly
#endif

layout(std430) SPHERE_ACCESS restrict buffer Balls {
    vec4 balls[];
};
uniform samplerBuffer ballTexels;

// llvmpipe reads a texture faster than a buffer.
vec4 sphereBall(uint index) {
    return SOFTWARE_GL ? texelFetch(ballTexels, int(index)) : balls[index];
}
