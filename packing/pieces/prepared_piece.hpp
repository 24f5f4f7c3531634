#pragma once

#include "packing/pieces/piece_field.hpp"
#include "packing/pieces/piece_samples.hpp"

namespace orbfill {

/// All that packing and drawing derive from a piece's triangles. Lengths are in radii.
struct PreparedPiece {
    static PreparedPiece of(const PieceMesh& mesh, gpu::Program& baker, const Progress& progress);

    PieceField field;
    SampleTree edges; ///< meets other pieces and the block
    SampleTree cover; ///< meets spheres and the container
    float coverRadius = 0;

    struct Corner {
        glm::vec3 point;
        std::uint32_t normal; ///< ten signed bits for each axis
    };
    std::vector<Corner> corners;     ///< of the triangles, in the order of the boxes
    std::vector<glm::vec4> clusters; ///< a ball around each run of trianglesPerCluster

    float area = 0;
    float meanReach = 0; ///< over all directions
    bool hasRim = false;
};

} // namespace orbfill
