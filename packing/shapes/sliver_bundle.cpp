#include "packing/shapes/sliver_bundle.hpp"

#include <glm/geometric.hpp>

namespace orbfill {
namespace {

constexpr float mostThickness = 0.125F; ///< the greatest radius, over the length

} // namespace

SliverBundle::SliverBundle(const std::array<glm::vec3, 3>& first) {
    for (int edge = 0; edge < 3; ++edge)
        if (const float length = glm::distance(first[edge], first[(edge + 1) % 3]); length > length_) {
            length_ = length;
            ends_ = {End{first[edge]}, End{first[(edge + 1) % 3]}};
        }
}

bool SliverBundle::add(const std::array<glm::vec3, 3>& corners) {
    std::array<End*, 3> at{};
    for (int corner = 0; corner < 3; ++corner) {
        const glm::vec3 point = corners[corner];
        at[corner] = &ends_[glm::distance(point, ends_[0].seed) < length_ / 2 ? 0 : 1];
        if (glm::distance(point, at[corner]->seed) >= 2 * mostThickness * length_)
            return false;
        include(at[corner]->corners, point);
    }
    for (int from = 0; from < 3; ++from)
        if (const int to = (from + 1) % 3; at[from] == at[to])
            at[from]->edges += corners[to] - corners[from];
    return at[0] != at[1] || at[1] != at[2];
}

std::optional<std::array<glm::vec4, 6>> SliverBundle::standIns() const {
    std::array<glm::vec4, 6> corners{};
    for (std::size_t end = 0; end < 2; ++end) {
        const Box& box = ends_[end].corners;
        const glm::vec3 centre = centreOf(box);
        const glm::vec3 half = ends_[end].edges / 2.F;
        const float radius = std::max(glm::distance(centre, box.high), glm::length(half));
        if (radius > mostThickness * length_)
            return std::nullopt;
        corners[3 * end] = {centre - half, 0};
        corners[3 * end + 1] = {centre + half, 0};
        corners[3 * (1 - end) + 2] = {centre, radius};
    }
    return corners;
}

} // namespace orbfill
