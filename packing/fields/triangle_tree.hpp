#pragma once

#include "packing/fields/mesh.hpp"
#include "packing/gpu/program.hpp"

namespace orbfill {

/// A mesh's triangles in a bounding volume hierarchy on the GPU, for shaders/fields/bake/mesh_source.glsl.
class TriangleTree {
public:
    explicit TriangleTree(const Mesh& mesh);

    void bind(gpu::Program& program) const;

    BoundingBox bounds; ///< in the file's coordinates; the triangles are in those of Mesh

private:
    gpu::Buffer nodes_;
    gpu::Buffer corners_;
    int nodeCount_ = 0;
    BoundingBox lids_;
};

} // namespace orbfill
