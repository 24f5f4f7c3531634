#pragma once

#include "packing/scene/layers.hpp"
#include "packing/shapes/tree_program.hpp"

namespace orbfill {

/// A container's surface, for shaders/shapes/foot.glsl. That of a lone mesh is its triangles, so it may be an open
/// sheet. Any other is where the distance of the tree is 0.
class ContainerSurface {
public:
    /// Throws an Error that names a missing or damaged file.
    ContainerSurface(const LayerRules& layer, Assets& assets);

    /// For the shader's TreeProgram.
    const NamedTree& tree() const { return tree_; }

    void define(gpu::ShaderSource& source) const;
    void bind(gpu::Program& program) const;

    struct Area {
        double exposed; ///< within the block, in world units
        bool hasBuriedParts;
    };

    /// By sampling.
    Area area(const LayerRules& layer, Assets& assets, gpu::Program& program) const;

private:
    NamedTree tree_;
    std::shared_ptr<const TriangleTree> mesh_;
    glm::dmat4 meshToVoxels_{1};
    bool isRough_ = false; ///< the tree's distance is measured from discs
};

} // namespace orbfill
