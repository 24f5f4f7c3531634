#include "packing/pieces/piece_samples.hpp"

#include "packing/base/box.hpp"

#include <algorithm>
#include <utility>

namespace orbfill {
namespace {

using Points = std::span<glm::vec3>;

/// Keeps the points that come no nearer than a spacing to any kept before.
class Thinner {
public:
    explicit Thinner(float spacing)
        : spacing_(spacing), cell_(std::max(2 * spacing, 0.03F)), side_(static_cast<int>((2 + 4 * cell_) / cell_) + 1),
          heads_(static_cast<std::size_t>(side_) * side_ * side_) {}

    void offer(glm::vec3 point) {
        if (!kept.empty() && isNear(point, kept[lastMet_]))
            return;
        const glm::ivec3 low = cellOf(point - spacing_);
        const glm::ivec3 high = cellOf(point + spacing_);
        for (int z = low.z; z <= high.z; ++z)
            for (int y = low.y; y <= high.y; ++y)
                for (int x = low.x; x <= high.x; ++x)
                    for (std::size_t link = headOf({x, y, z}); link != 0; link = links_[link - 1])
                        if (isNear(point, kept[lastMet_ = link - 1]))
                            return;
        kept.push_back(point);
        links_.push_back(std::exchange(headOf(cellOf(point)), static_cast<std::uint32_t>(kept.size())));
    }

    /// Both ends, and enough between them to be no more than `step` apart.
    void offerLine(glm::vec3 from, glm::vec3 to, float step) {
        const int steps = static_cast<int>(glm::distance(from, to) / step) + 1;
        for (int taken = 0; taken <= steps; ++taken)
            offer(glm::mix(from, to, static_cast<float>(taken) / static_cast<float>(steps)));
    }

    std::vector<glm::vec3> kept;

private:
    bool isNear(glm::vec3 a, glm::vec3 b) const { return glm::dot(a - b, a - b) < spacing_ * spacing_; }
    glm::ivec3 cellOf(glm::vec3 point) const { return (point + 1.F + 2 * cell_) / cell_; }
    std::uint32_t& headOf(glm::ivec3 cell) { return heads_[(cell.z * side_ + cell.y) * side_ + cell.x]; }

    float spacing_;
    float cell_;
    int side_;
    std::vector<std::uint32_t> heads_;
    std::vector<std::uint32_t> links_;
    std::size_t lastMet_ = 0;
};

Box boxAround(Points points) {
    Box box = emptyBox;
    for (const glm::vec3 point : points)
        include(box, point);
    return box;
}

/// Calls `take` with each of `parts` runs, a power of two, that halving along the longest axis gives.
template <class Take>
void splitInto(Points points, int parts, const Take& take) {
    if (parts == 1 || points.size() < 2)
        return points.empty() ? void() : take(points);
    const Box box = boxAround(points);
    const glm::vec3 size = box.high - box.low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    std::ranges::nth_element(points, points.begin() + std::ssize(points) / 2, {},
                             [axis](glm::vec3 point) { return point[axis]; });
    splitInto(points.first(points.size() / 2), parts / 2, take);
    splitInto(points.subspan(points.size() / 2), parts / 2, take);
}

/// Returns the radius that holds them.
float addSubtree(Points points, std::vector<SampleTree::Node>& nodes) {
    const auto squaredFrom = [](glm::vec3 from) {
        return [from](glm::vec3 to) { return glm::dot(to - from, to - from); };
    };
    std::iter_swap(points.begin(), std::ranges::min_element(points, {}, squaredFrom(centreOf(boxAround(points)))));
    const float radius = glm::distance(points.front(), std::ranges::max(points, {}, squaredFrom(points.front())));
    nodes.push_back({points.front(), static_cast<std::uint32_t>(points.size() << glsl::sampleRadiusBits) |
                                         static_cast<std::uint32_t>(std::ceil(radius * glsl::sampleRadiusSteps))});
    splitInto(points.subspan(1), 4, [&](Points part) { addSubtree(part, nodes); });
    return radius;
}

/// Keeps the number of samples in bounds on a piece with much surface, such as a tree.
float coarseningOf(const PieceFaces& faces) {
    return std::max(static_cast<float>(std::sqrt(faces.area() / 12)), 1.F);
}

} // namespace

SampleTree::SampleTree(std::vector<glm::vec3> points) {
    splitInto(points, glsl::patchesPerPiece, [this](Points part) {
        const auto first = static_cast<std::uint32_t>(nodes.size());
        const glm::vec3 tip = std::ranges::max(part, {}, [](glm::vec3 point) { return glm::dot(point, point); });
        const float radius = addSubtree(part, nodes);
        patches.push_back({{nodes[first].point, radius}, tip, first});
    });
}

std::vector<glm::vec3> samplesOfEdges(const PieceMesh& mesh, const PieceFaces& faces) {
    constexpr float flat = 0.005F;
    constexpr float sharp = 0.6F;
    using Edge = std::pair<glm::vec3, glm::vec3>;
    std::vector<Edge> sharpEdges;
    std::vector<Edge> softEdges;
    float sharpLength = 0;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        for (int corner = 0; corner < 3; ++corner) {
            const Edge edge{mesh.cornersOf(triangle)[corner], mesh.cornersOf(triangle)[(corner + 1) % 3]};
            const float bend = glm::distance(edge.first, edge.second) > 0.004F ? faces.bendAt(triangle, corner) : 0;
            if (bend > flat)
                (bend > sharp ? sharpEdges : softEdges).push_back(edge);
            sharpLength += bend > sharp ? glm::distance(edge.first, edge.second) / 2 : 0;
        }

    const float spacing = 0.03F * coarseningOf(faces);
    const float sharpSpacing = std::clamp(sharpLength / 3000, 0.008F, spacing);
    Thinner dense(0.7F * sharpSpacing);
    for (const auto& [from, to] : sharpEdges)
        dense.offer(from);
    for (const auto& [from, to] : sharpEdges)
        dense.offerLine(from, to, sharpSpacing);
    Thinner sparse(0.7F * spacing);
    for (const glm::vec3 point : mesh.points)
        sparse.offer(point);
    for (const auto& [from, to] : softEdges)
        sparse.offerLine(from, to, 1.5F * spacing);
    dense.kept.insert(dense.kept.end(), sparse.kept.begin(), sparse.kept.end());
    return dense.kept;
}

Cover coverOf(const PieceMesh& mesh, const PieceFaces& faces) {
    const float spacing = 0.018F * coarseningOf(faces);
    const float step = spacing / 2;
    Thinner thinner(spacing);
    for (const glm::vec3 point : mesh.points)
        thinner.offer(point);
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        // In rows along the longest edge, so that a sliver takes few. Each row is shorter than the one before.
        std::array corners = mesh.cornersOf(triangle);
        while (glm::distance(corners[0], corners[1]) <
               std::max(glm::distance(corners[1], corners[2]), glm::distance(corners[2], corners[0])))
            std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        const auto [a, b, apex] = corners;
        const float height = glm::length(glm::cross(b - a, apex - a)) / std::max(glm::distance(a, b), 1e-20F);
        const int rows = static_cast<int>(height / step) + 1;
        for (int row = 0; row < rows; ++row) {
            const float share = static_cast<float>(row) / static_cast<float>(rows);
            thinner.offerLine(glm::mix(a, apex, share), glm::mix(b, apex, share), step);
        }
    }
    return {std::move(thinner.kept), spacing + std::hypot(step, step / 2)};
}

} // namespace orbfill
