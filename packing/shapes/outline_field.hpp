#pragma once

#include "packing/gpu/program.hpp"
#include "packing/outlines/outline.hpp"

namespace orbfill {

/// An outline's edges on the GPU, in boxes of 16, those in boxes of 16, and so once more.
struct EdgeTree {
    explicit EdgeTree(Outline outline);

    glm::vec2 low{0};
    glm::vec2 high{0};
    glm::ivec4 starts{0}; ///< of the edges, and of each level of boxes
    int end = 0;
    gpu::Buffer items;
};

/// Signed distances to an outline on a square lattice, as shaders/shapes/extruded.glsl reads them. Lengths are the
/// outline's.
struct OutlineField {
    /// The cells are larger than asked if they would pass 16 million.
    OutlineField(const EdgeTree& edges, float wantedCell, gpu::Program& baker, const Progress& progress);

    glm::vec2 origin{0};
    float cell = 1;
    glm::uvec2 size{0};
    gpu::Buffer words;
};

} // namespace orbfill
