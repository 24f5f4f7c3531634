#include "packing/spheres/ball_index.hpp"

#include <glm/common.hpp>

#include <numeric>

namespace orbfill {

BallIndex::BallIndex(std::span<const Sphere> balls, glm::dvec3 period) : period_(period), items_(balls.size()) {
    if (balls.empty())
        return;
    origin_ = far_ = balls.front().centre;
    for (const Sphere& ball : balls) {
        origin_ = glm::min(origin_, ball.centre);
        far_ = glm::max(far_, ball.centre);
    }

    constexpr double cellsPerBall = 2;
    const auto cellsAt = [&](double edge) { return glm::floor((far_ - origin_) / edge) + 1.0; };
    const auto product = [](glm::dvec3 cells) { return cells.x * cells.y * cells.z; };
    while (product(cellsAt(edge_)) > cellsPerBall * static_cast<double>(balls.size()))
        edge_ *= 1.125;
    cells_ = cellsAt(edge_);

    starts_.resize(static_cast<std::size_t>(product(cells_)) + 1);
    for (const Sphere& ball : balls)
        ++starts_[indexOf(cellOf(ball.centre))];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t index = 0; index < balls.size(); ++index)
        items_[--starts_[indexOf(cellOf(balls[index].centre))]] = {balls[index].centre, balls[index].radius, index};
}

glm::ivec3 BallIndex::cellOf(glm::dvec3 point) const {
    return glm::clamp((point - origin_) * (1 / edge_), glm::dvec3(0), glm::dvec3(cells_ - 1));
}

} // namespace orbfill
