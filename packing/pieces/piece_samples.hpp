#pragma once

#include "packing/pieces/piece_faces.hpp"

namespace orbfill {

/// Points of a piece's surface, in patches that each hold a tree of them. shaders/rigid/samples.glsl reads it.
struct SampleTree {
    explicit SampleTree(std::vector<glm::vec3> points);

    struct Patch {
        glm::vec4 ball{0};
        glm::vec3 tip{0}; ///< the point that sticks out most
        std::uint32_t firstNode = 0;
    };
    /// Each comes before its subtree.
    struct Node {
        glm::vec3 point;
        std::uint32_t reach; ///< see sampleRadiusBits
    };
    std::vector<Patch> patches;
    std::vector<Node> nodes;
};

/// Its vertices, and points along its edges: densely where those are sharp. Two meshes can only begin to cross at an
/// edge.
std::vector<glm::vec3> samplesOfEdges(const PieceMesh& mesh, const PieceFaces& faces);

/// No point of the surface is farther than `radius` from one of `points`.
struct Cover {
    std::vector<glm::vec3> points;
    float radius = 0;
};
Cover coverOf(const PieceMesh& mesh, const PieceFaces& faces);

} // namespace orbfill
