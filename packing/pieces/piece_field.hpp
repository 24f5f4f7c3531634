#pragma once

#include "packing/base/progress.hpp"
#include "packing/gpu/program.hpp"
#include "packing/spheres/piece.hpp"

#include <span>

namespace orbfill {

/// A piece's signed distance on a dense grid, which is centred on it. Inside is as for a container: holes have lids,
/// and parts that pass through each other are one.
class PieceField {
public:
    PieceField(const PieceMesh& mesh, gpu::Program& baker, const Progress& progress);

    /// Lowers the distances wherever blending them would leave one of these points of the surface outside, as it does
    /// at sharp edges and thin parts.
    void enclose(std::span<const glm::vec3> surface);

    glm::ivec3 nodes; ///< odd along each axis
    float spacing;
    std::vector<float> distances; ///< x first

    // As the nodes tell them.
    float volume = 0;
    glm::vec3 centroid{0};
    glm::vec3 shadows{0}; ///< the areas that it covers, seen along each axis
    glm::vec4 core{0};    ///< the largest ball inside

private:
    struct Node {
        glm::vec3 nearest; ///< on the surface, or far away if that is not known yet
        bool isInside;
    };
    std::size_t indexOf(glm::ivec3 node) const {
        return (static_cast<std::size_t>(node.z) * nodes.y + node.y) * nodes.x + node.x;
    }
    glm::vec3 pointOf(glm::ivec3 node) const { return glm::vec3(node - nodes / 2) * spacing; }
    template <class Visit>
    void forEachNode(const Visit& visit, bool backwards = false) const;

    std::vector<Node> bake(const PieceMesh& mesh, gpu::Program& baker, const Progress& progress) const;
    void mendSurface(std::vector<Node>& all) const;
    void spread(std::vector<Node>& all) const;
    void measure();
    void findCore(std::span<const glm::vec3> surface);
};

} // namespace orbfill
