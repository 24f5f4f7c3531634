#pragma once

#include "packing/shapes/tree_program.hpp"

namespace orbfill {

/// A mesh shape, centred and scaled so that it nearly fills a block. It keeps its rotation.
Node fittedMesh(Node mesh, const MeshBounds& bounds, glm::vec3 block);

/// A container reaches past the block.
struct CutOff {
    std::optional<glm::vec3> grownBlock; ///< a size that would hold it; none if that is out of all proportion
    bool operator==(const CutOff&) const = default;
};

/// Measures where a container lies, on the GPU. Parts with no end, such as a plane or a gyroid, do not count.
class ContainerFitter {
public:
    explicit ContainerFitter(Assets& assets) : assets_(assets) {}

    /// None if the container lies within the block, or is a solid that the block is carved from.
    std::optional<CutOff> cutOff(const Rules& rules, const Progress& progress);

    /// The container, moved and scaled so that it nearly fills the block. None if it is absent, empty or endless.
    std::optional<Node> fitted(const Rules& rules, const Progress& progress);

private:
    Assets& assets_;
    gpu::Program program_;
};

} // namespace orbfill
