#include "packing/shapes/triangle_tree.hpp"

#include "packing/shapes/sliver_bundle.hpp"
#include "shaders/shapes/records.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <array>

namespace orbfill {
namespace {

/// Nodes are in depth-first order, so a walk needs no stack: it goes to the next node, or skips the subtree. A node's
/// own triangles end where those of the next begin. Each of the two walks finds the skip in what it reads anyway.
/// A branch has no triangles of its own unless it is a SliverBundle: then it has the stand-ins, and its skip is
/// negated.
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
static_assert(sizeof(TriangleNode) == static_cast<int>(glsl::NodePart::Count) * sizeof(glm::vec4));

struct Item {
    glm::vec3 centroid;
    std::uint32_t triangle;
};

class TreeBuilder {
public:
    TreeBuilder(const Mesh& mesh, const Progress& progress) : mesh_(mesh), progress_(progress) {
        std::vector<Item> items;
        items.reserve(mesh.triangles.size());
        for (const glm::uvec3 t : mesh.triangles)
            items.push_back({(mesh.points[t.x] + mesh.points[t.y] + mesh.points[t.z]) / 3.F,
                             static_cast<std::uint32_t>(items.size())});
        corners.reserve(3 * items.size());
        nodes.reserve(items.size());
        build(items);
        const std::size_t end = corners.size() / 3;
        nodes.push_back({.firstTriangle = static_cast<float>(end)});
    }

    std::vector<TriangleNode> nodes;
    std::vector<glm::vec4> corners; ///< in a leaf, w is 1 on a rim

private:
    static constexpr std::size_t leafTriangles = 4;
    static constexpr std::size_t leastBundle = 8;
    static constexpr std::size_t trianglesPerReport = 4096;

    std::array<glm::vec3, 3> cornersOf(const Item& item) const {
        const glm::uvec3 triangle = mesh_.triangles[item.triangle];
        return {mesh_.points[triangle.x], mesh_.points[triangle.y], mesh_.points[triangle.z]};
    }

    /// Returns whether the items are a bundle.
    bool addStandIns(std::span<const Item> items) {
        SliverBundle bundle(cornersOf(items.front()));
        if (!std::all_of(items.begin(), items.end(), [&](const Item& item) { return bundle.add(cornersOf(item)); }))
            return false;
        const auto standIns = bundle.standIns();
        if (standIns)
            corners.insert(corners.end(), standIns->begin(), standIns->end());
        return standIns.has_value();
    }

    /// Returns the area of the items.
    float build(std::span<Item> items) {
        const std::size_t index = nodes.size();
        const std::size_t firstCorner = corners.size();
        if (items.size() >= trianglesPerReport)
            progress_(static_cast<double>(placed_) / static_cast<double>(mesh_.triangles.size()));
        nodes.emplace_back();
        const bool isBundle = items.size() >= leastBundle && addStandIns(items);
        TriangleNode node;
        const float area = items.size() <= leafTriangles ? fillLeaf(node, items) : fillBranch(node, items);
        node.centre = area > 1e-25F ? node.centre / area : items.front().centroid;
        float widest = 0;
        for (const glm::vec3 corner : std::span(corners).subspan(firstCorner))
            widest = std::max(widest, glm::dot(corner - node.centre, corner - node.centre));
        node.radius = std::sqrt(widest);
        const std::size_t firstTriangle = firstCorner / 3;
        node.firstTriangle = static_cast<float>(firstTriangle);
        node.skip = node.sameSkip = static_cast<float>(nodes.size()) * (isBundle ? -1.F : 1.F);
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
            ++placed_;
            const std::array points = cornersOf(item);
            for (int corner = 0; corner < 3; ++corner)
                corners.emplace_back(points[corner], mesh_.isOnRim[mesh_.triangles[item.triangle][corner]] ? 1 : 0);
            const TriangleNode part{.centre = item.centroid,
                                    .areaVector = mesh_.areaVector(mesh_.triangles[item.triangle]) / 2.F,
                                    .low = glm::min(points[0], glm::min(points[1], points[2])),
                                    .high = glm::max(points[0], glm::max(points[1], points[2]))};
            addPart(node, part, glm::length(part.areaVector));
            area += glm::length(part.areaVector);
        }
        return area;
    }

    /// Halves the items along their longest axis.
    float fillBranch(TriangleNode& node, std::span<Item> items) {
        Box box = emptyBox;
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
    const Progress& progress_;
    std::size_t placed_ = 0;
};

} // namespace

TriangleTree::TriangleTree(const Mesh& mesh, const Progress& progress)
    : bounds{mesh.centre, mesh.bounds.high - mesh.bounds.low}, isFlat(mesh.isFlat), lids_(mesh.rims) {
    // A lid stays within the convex hull of its rim, unless several holes lie one behind another.
    const float margin = 0.1F * std::max(longestSide(lids_), 0.F);
    lids_ = {lids_.low - margin, lids_.high + margin};
    const TreeBuilder tree(mesh, progress);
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
