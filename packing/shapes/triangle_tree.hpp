#pragma once

#include "packing/gpu/program.hpp"
#include "packing/meshes/mesh.hpp"
#include "packing/shapes/assets.hpp"

namespace orbfill {

/// A mesh's triangles in a bounding volume hierarchy on the GPU, for shaders/shapes/bake/mesh_source.glsl.
class TriangleTree {
public:
    TriangleTree(const Mesh& mesh, const Progress& progress);

    void bind(gpu::Program& program) const;

    MeshBounds bounds; ///< the triangles are in the coordinates of Mesh

private:
    gpu::Buffer nodes_;
    gpu::Buffer corners_;
    int nodeCount_ = 0;
    Box lids_;
};

} // namespace orbfill
