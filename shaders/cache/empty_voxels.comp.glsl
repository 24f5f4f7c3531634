layout(local_size_x = 256) in;

#include "gpu/invocation.glsl"

layout(std430) readonly buffer Table {
    uint seeds[];
};
layout(std430) buffer Layers {
    uint hasEmptyVoxel[];
};
uniform uint voxelsPerLayer;
uniform uint voxelCount;

void main() {
    uint voxel = invocationIndex();
    if (voxel < voxelCount && seeds[voxel] == 0u)
        hasEmptyVoxel[voxel / voxelsPerLayer] = 1u;
}
