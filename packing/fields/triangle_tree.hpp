#pragma once

#include "packing/fields/mesh.hpp"
#include "packing/gpu/program.hpp"

namespace orbfill {

/// A mesh's triangles in a bounding volume hierarchy on the GPU, for shaders/fields/bake/mesh_source.glsl.
class TriangleTree {
public:
    TriangleTree(const Mesh& mesh, const Progress& progress);

    void bind(gpu::Program& program) const;

    MeshBounds bounds; ///< the triangles are in the coordinates of Mesh

private:
    gpu::Buffer nodes_;
    gpu::Buffer corners_;
    int nodeCount_ = 0;
    BoundingBox lids_;
};

} // namespace orbfill
