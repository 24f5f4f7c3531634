#include "packing/spheres/piece.hpp"

#include "packing/base/box.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

namespace orbfill {
namespace {

float halfAreaOf(const Box& box) {
    const glm::vec3 size = glm::max(box.high - box.low, 0.F);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

Box bothOf(const Box& a, const Box& b) {
    return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

/// Splits by the surface area heuristic, in bins (Wald, "On fast construction of SAH-based bounding volume
/// hierarchies", 2007).
class BoxBuilder {
public:
    explicit BoxBuilder(PieceMesh& mesh) : mesh_(mesh), bounds_(mesh.triangles.size(), emptyBox) {
        for (std::size_t triangle = 0; triangle < bounds_.size(); ++triangle)
            for (const glm::vec3 corner : mesh.cornersOf(triangle))
                include(bounds_[triangle], corner);
        mesh.order.resize(bounds_.size());
        std::iota(mesh.order.begin(), mesh.order.end(), 0);
        mesh.boxes.resize(1);
        build(0, mesh.order, 1);
    }

private:
    using Triangles = std::span<std::uint32_t>;
    static constexpr int bins = 16;
    static constexpr std::size_t leafTriangles = 2;

    void build(std::size_t node, Triangles triangles, int depth) {
        Box all = emptyBox;
        Box middles = emptyBox;
        for (const std::uint32_t triangle : triangles) {
            all = bothOf(all, bounds_[triangle]);
            include(middles, centreOf(bounds_[triangle]));
        }
        const bool isLeaf = triangles.size() <= leafTriangles;
        const std::size_t first = isLeaf ? triangles.data() - mesh_.order.data() : mesh_.boxes.size();
        mesh_.boxes[node] = {all.low, static_cast<std::uint32_t>(8 * first + (isLeaf ? triangles.size() : 0)),
                             all.high};
        if (isLeaf)
            return;
        mesh_.boxes.resize(first + 2);
        const bool mayBeUneven = depth + static_cast<int>(std::bit_width(triangles.size())) < glsl::deepestBox;
        const std::size_t cut = split(triangles, middles, mayBeUneven);
        build(first, triangles.first(cut), depth + 1);
        build(first + 1, triangles.subspan(cut), depth + 1);
    }

    /// Returns how many go to the first side.
    std::size_t split(Triangles triangles, const Box& middles, bool mayBeUneven) const {
        const glm::vec3 size = middles.high - middles.low;
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        const auto placeOf = [&](std::uint32_t triangle) { return centreOf(bounds_[triangle])[axis]; };
        if (!mayBeUneven || size[axis] < 1e-7F || triangles.size() <= 2 * leafTriangles) {
            std::ranges::nth_element(triangles, triangles.begin() + std::ssize(triangles) / 2, {}, placeOf);
            return triangles.size() / 2;
        }
        const auto binOf = [&](std::uint32_t triangle) {
            return std::min(static_cast<int>((placeOf(triangle) - middles.low[axis]) / size[axis] * bins), bins - 1);
        };
        std::array<Box, bins> boxes;
        boxes.fill(emptyBox);
        std::array<float, bins> counts{};
        for (const std::uint32_t triangle : triangles) {
            boxes[binOf(triangle)] = bothOf(boxes[binOf(triangle)], bounds_[triangle]);
            ++counts[binOf(triangle)];
        }
        std::array<float, bins - 1> costs{}; // of cutting after each bin
        for (const bool rising : {true, false}) {
            Box side = emptyBox;
            float count = 0;
            for (int taken = 0; taken < bins - 1; ++taken) {
                const int bin = rising ? taken : bins - 1 - taken;
                side = bothOf(side, boxes[bin]);
                count += counts[bin];
                costs[rising ? bin : bin - 1] += count * halfAreaOf(side);
            }
        }
        const auto last = std::ranges::min_element(costs) - costs.begin();
        const auto rest =
            std::partition(triangles.begin(), triangles.end(), [&](std::uint32_t each) { return binOf(each) <= last; });
        return rest - triangles.begin();
    }

    PieceMesh& mesh_;
    std::vector<Box> bounds_;
};

void reachInto(const PieceMesh& mesh, std::size_t node, glm::vec3 direction, float& reach) {
    const glsl::TriangleBox& box = mesh.boxes[node];
    const glm::vec3 farthest = glm::max(box.low * direction, box.high * direction);
    if (farthest.x + farthest.y + farthest.z <= reach)
        return;
    const std::uint32_t first = box.holds / 8;
    for (std::uint32_t held = 0; held < box.holds % 8; ++held)
        for (const glm::vec3 corner : mesh.cornersOf(mesh.order[first + held]))
            reach = std::max(reach, glm::dot(corner, direction));
    if (box.holds % 8 > 0)
        return;
    const std::uint32_t ahead = glm::dot(mesh.boxes[first + 1].high - mesh.boxes[first].high, direction) > 0 ? 1 : 0;
    reachInto(mesh, first + ahead, direction, reach);
    reachInto(mesh, first + 1 - ahead, direction, reach);
}

} // namespace

PieceMesh::PieceMesh(std::string label, std::vector<glm::vec3> vertices, std::vector<glm::uvec3> faces)
    : name(std::move(label)), points(std::move(vertices)), triangles(std::move(faces)) {
    const BoxBuilder builder(*this);
}

float PieceMesh::reachAlong(glm::vec3 direction, float least) const {
    reachInto(*this, 0, direction, least);
    return least;
}

bool Piece::operator==(const Piece& other) const {
    const auto partsOf = [](const PieceMesh& of) {
        return std::tie(of.name, of.points, of.triangles, of.volume, of.core);
    };
    return entry == other.entry && measure == other.measure && partsOf(*mesh) == partsOf(*other.mesh);
}

} // namespace orbfill
