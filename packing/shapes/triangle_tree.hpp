#pragma once

#include "packing/gpu/program.hpp"
#include "packing/meshes/mesh.hpp"

namespace orbfill {

/// Where a mesh lies in its file's coordinates.
struct MeshBounds {
    glm::dvec3 centre{0};
    glm::vec3 size{0};
};

/// A mesh's triangles in a bounding volume hierarchy on the GPU, for shaders/shapes/triangles.glsl.
class TriangleTree {
public:
    TriangleTree(const Mesh& mesh, const Progress& progress);

    void bind(gpu::Program& program) const;

    MeshBounds bounds; ///< the triangles are in the coordinates of Mesh
    bool isFlat = false;

private:
    gpu::Buffer nodes_;
    gpu::Buffer corners_;
    int nodeCount_ = 0;
    Box lids_;
};

} // namespace orbfill
