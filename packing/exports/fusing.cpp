#include "packing/exports/fusing.hpp"

#include "packing/base/thousands.hpp"
#include "packing/exports/icosphere.hpp"
#include "packing/spheres/ball_index.hpp"
#include "packing/spheres/crossing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace orbfill {
namespace {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::uint32_t rootOf(std::uint32_t item) {
        while (parents_[item] != item)
            item = parents_[item] = parents_[parents_[item]];
        return item;
    }

    void join(std::uint32_t a, std::uint32_t b) { parents_[rootOf(a)] = rootOf(b); }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace

std::string LooseGroups::sentence() const {
    if (groups == 0)
        return "The spheres make one piece, and no loose group remains.";
    return fmt::format(
        "Beside the main piece, {} loose group{}, with {} sphere{} in all. More fuse or more detail joins more.",
        withThousands(groups), groups == 1 ? " remains" : "s remain", withThousands(spheres), spheres == 1 ? "" : "s");
}

LooseGroups findLooseGroups(const Packing& packing, const MeshOptions& options, const Progress& progress) {
    const std::size_t count = packing.spheres.size();
    if (count == 0)
        return {};
    const Icosphere mesh(options.detailUsed());
    const double innerRadius = mesh.innerRadius();
    const BallIndex balls(packing.spheres);
    Packing unwrapped = packing.hasPieces() ? packing : Packing();
    unwrapped.grid.tile = glm::vec3(0);
    DisjointSets sets(count);
    for (std::size_t done = 0; const BallIndex::Item& ball : balls.items()) {
        if (done++ % (packing.hasPieces() ? 16 : 65536) == 0)
            progress(static_cast<double>(done) / static_cast<double>(count));
        balls.forSmallerNear(ball, 2 * options.fuse * ball.radius, [&](const BallIndex::Item& other, double distance) {
            // Two copies of a symmetric, convex mesh meet if one with the sum of their radii holds the offset between
            // them.
            const double reach = (1 + options.fuse) * (ball.radius + other.radius);
            if (distance >= reach || sets.rootOf(ball.index) == sets.rootOf(other.index))
                return;
            const bool hasPiece = packing.pieceAt(ball.index) != nullptr || packing.pieceAt(other.index) != nullptr;
            if (hasPiece ? depthOfCrossing(unwrapped, ball.index, other.index, 1 + options.fuse, 1e-9) > 0
                         : distance < innerRadius * reach || mesh.contains((ball.centre - other.centre) / reach))
                sets.join(ball.index, other.index);
        });
    }
    std::vector<std::uint64_t> sizes(count);
    for (std::uint32_t sphere = 0; sphere < count; ++sphere)
        ++sizes[sets.rootOf(sphere)];
    return {count - static_cast<std::uint64_t>(std::ranges::count(sizes, 0)) - 1, count - std::ranges::max(sizes)};
}

} // namespace orbfill
