#include "packing/fields/triangle_tree.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <array>

namespace orbfill {
namespace {

/// Nodes are in depth-first order, so a walk needs no stack: it goes to the next node, or skips the subtree. A leaf's
/// triangles end where those of the next node begin. Each of the two walks finds the skip in what it reads anyway.
struct TriangleNode {
    glm::vec3 centre{0}; ///< of the area
    float radius = 0;
    glm::vec3 areaVector{0};
    float skip = 0;
    glm::vec3 low{1};
    float firstTriangle = 0;
    glm::vec3 high{-1};
    float sameSkip = 0;
};

struct Item {
    glm::vec3 centroid;
    std::uint32_t triangle;
};

class TreeBuilder {
public:
    explicit TreeBuilder(const Mesh& mesh) : mesh_(mesh) {
        std::vector<Item> items;
        items.reserve(mesh.triangles.size());
        for (const glm::uvec3 t : mesh.triangles)
            items.push_back({(mesh.points[t.x] + mesh.points[t.y] + mesh.points[t.z]) / 3.F,
                             static_cast<std::uint32_t>(items.size())});
        corners.reserve(3 * items.size());
        nodes.reserve(items.size());
        build(items);
        nodes.push_back({.firstTriangle = static_cast<float>(items.size())});
    }

    std::vector<TriangleNode> nodes;
    std::vector<glm::vec4> corners;

private:
    static constexpr std::size_t leafTriangles = 4;

    /// Returns the area of the items.
    float build(std::span<Item> items) {
        const std::size_t index = nodes.size();
        const std::size_t firstCorner = corners.size();
        nodes.emplace_back();
        TriangleNode node;
        const float area = items.size() <= leafTriangles ? fillLeaf(node, items) : fillBranch(node, items);
        node.centre = area > 1e-25F ? node.centre / area : items.front().centroid;
        float widest = 0;
        for (const glm::vec3 corner : std::span(corners).subspan(firstCorner))
            widest = std::max(widest, glm::dot(corner - node.centre, corner - node.centre));
        node.radius = std::sqrt(widest);
        const std::size_t firstTriangle = firstCorner / 3;
        node.firstTriangle = static_cast<float>(firstTriangle);
        node.skip = node.sameSkip = static_cast<float>(nodes.size());
        nodes[index] = node;
        return area;
    }

    static void addPart(TriangleNode& node, const TriangleNode& part, float area) {
        node.centre += part.centre * area;
        node.areaVector += part.areaVector;
        node.low = glm::min(node.low, part.low);
        node.high = glm::max(node.high, part.high);
    }

    float fillLeaf(TriangleNode& node, std::span<const Item> items) {
        float area = 0;
        for (const Item& item : items) {
            const glm::uvec3 triangle = mesh_.triangles[item.triangle];
            const std::array points{mesh_.points[triangle.x], mesh_.points[triangle.y], mesh_.points[triangle.z]};
            for (const glm::vec3 point : points)
                corners.emplace_back(point, 0);
            const TriangleNode part{.centre = item.centroid,
                                    .areaVector = mesh_.areaVector(triangle) / 2.F,
                                    .low = glm::min(points[0], glm::min(points[1], points[2])),
                                    .high = glm::max(points[0], glm::max(points[1], points[2]))};
            addPart(node, part, glm::length(part.areaVector));
            area += glm::length(part.areaVector);
        }
        return area;
    }

    /// Halves the items along their longest axis.
    float fillBranch(TriangleNode& node, std::span<Item> items) {
        BoundingBox box = emptyBox;
        for (const Item& item : items)
            include(box, item.centroid);
        const glm::vec3 size = box.high - box.low;
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        const std::size_t half = items.size() / 2;
        std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                         [axis](const Item& a, const Item& b) { return a.centroid[axis] < b.centroid[axis]; });
        float area = 0;
        for (const auto side : {items.first(half), items.subspan(half)}) {
            const std::size_t child = nodes.size();
            const float childArea = build(side);
            addPart(node, nodes[child], childArea);
            area += childArea;
        }
        return area;
    }

    const Mesh& mesh_;
};

} // namespace

TriangleTree::TriangleTree(const Mesh& mesh) : bounds(mesh.bounds), lids_(mesh.rims) {
    // A lid stays within the convex hull of its rim, unless several holes lie one behind another.
    const float margin = 0.1F * std::max(longestSide(lids_), 0.F);
    lids_ = {lids_.low - margin, lids_.high + margin};
    const TreeBuilder tree(mesh);
    const std::string purpose = fmt::format("a mesh of {} triangles", mesh.triangles.size());
    nodes_ = gpu::Buffer(purpose, tree.nodes);
    corners_ = gpu::Buffer(purpose, tree.corners);
    nodeCount_ = static_cast<int>(tree.nodes.size()) - 1;
}

void TriangleTree::bind(gpu::Program& program) const {
    program.bind("triangleNodes", nodes_, gpu::Format::Rgba32f).bind("triangleCorners", corners_, gpu::Format::Rgba32f);
    program.set("triangleNodeCount", nodeCount_).set("lidsLow", lids_.low).set("lidsHigh", lids_.high);
}

} // namespace orbfill
