#pragma once

#include "packing/spheres/sphere.hpp"

#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace orbfill {

/// Finds the pairs of balls that nearly touch, on the host. Each pair is found from its larger ball, which need look no
/// farther than twice its own radius; so the work follows the balls' total volume, however unequal they are.
class BallIndex {
public:
    struct Item {
        glm::dvec3 centre;
        double radius;
        std::uint32_t index; ///< among the balls given
    };

    /// Lengths are in voxels. Along an axis with a period, the balls lie within one and repeat.
    explicit BallIndex(std::span<const Sphere> balls, glm::dvec3 period = glm::dvec3(0));

    /// Sorted by place, so that visiting them in turn stays within the processor's cache.
    std::span<const Item> items() const { return items_; }

    /// Calls `visit(other, distance)` for each smaller ball whose surface is nearer than `margin` to that of `item`,
    /// with the distance between their centres. Over all items, that gives each pair once for each place where it
    /// meets.
    template <class Visit>
    void forSmallerNear(const Item& item, double margin, const Visit& visit) const {
        const double reach = 2 * item.radius + margin;
        const glm::ivec3 wraps = glm::greaterThan(period_, glm::dvec3(0));
        const glm::ivec3 first = -wraps * glm::ivec3(glm::greaterThan(item.centre - period_ + reach, origin_));
        const glm::ivec3 last = wraps * glm::ivec3(glm::lessThan(item.centre + period_ - reach, far_));
        for (int z = first.z; z <= last.z; ++z)
            for (int y = first.y; y <= last.y; ++y)
                for (int x = first.x; x <= last.x; ++x)
                    searchFrom({item.centre + period_ * glm::dvec3(x, y, z), item.radius, item.index}, margin, visit);
    }

private:
    template <class Visit>
    void searchFrom(const Item& item, double margin, const Visit& visit) const {
        const glm::ivec3 low = cellOf(item.centre - (2 * item.radius + margin));
        const glm::ivec3 high = cellOf(item.centre + (2 * item.radius + margin));
        for (int z = low.z; z <= high.z; ++z)
            for (int y = low.y; y <= high.y; ++y) {
                const std::size_t end = starts_[indexOf({high.x, y, z}) + 1];
                for (std::size_t at = starts_[indexOf({low.x, y, z})]; at < end; ++at) {
                    const Item& other = items_[at];
                    const glm::dvec3 apart = item.centre - other.centre;
                    const double near = item.radius + other.radius + margin;
                    if (glm::dot(apart, apart) < near * near &&
                        std::pair(other.radius, other.index) < std::pair(item.radius, item.index))
                        visit(other, glm::length(apart));
                }
            }
    }

    glm::ivec3 cellOf(glm::dvec3 point) const;
    std::size_t indexOf(glm::ivec3 cell) const {
        return (static_cast<std::size_t>(cell.z) * cells_.y + cell.y) * cells_.x + cell.x;
    }

    glm::dvec3 period_;
    glm::dvec3 origin_{0};
    glm::dvec3 far_{0};
    double edge_ = 4;
    glm::ivec3 cells_{1};
    std::vector<std::uint32_t> starts_;
    std::vector<Item> items_;
};

} // namespace orbfill
