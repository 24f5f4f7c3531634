// Turns a band of SeedGrid's numbers into the voxels that voxel_walk.glsl reads.
layout(local_size_x = 16, local_size_y = 4, local_size_z = 1) in;
#include "gpu/invocation.glsl"
#include "spheres/sphere_set.glsl"

uniform usamplerBuffer bandNumbers;
layout(rg32ui) uniform writeonly uimage3D cachePixels;
layout(r32ui) uniform writeonly uimage3D sphereNumbers;
uniform ivec3 bandOrigin;
uniform ivec3 bandSize;
uniform int rowPitch;

void main() {
    ivec3 voxel = ivec3(invocationInBox());
    if (any(greaterThanEqual(voxel, bandSize)))
        return;
    uint number = texelFetch(bandNumbers, (voxel.z * bandSize.y + voxel.y) * rowPitch + voxel.x).x;
    uvec2 pixels =
        number == 0u ? uvec2(0) : uvec2(floatBitsToUint(sphereBall(number - 1u).w), sphereTags[number - 1u].seed);
    imageStore(cachePixels, bandOrigin + voxel, uvec4(pixels, 0, 0));
    imageStore(sphereNumbers, bandOrigin + voxel, uvec4(number));
}
