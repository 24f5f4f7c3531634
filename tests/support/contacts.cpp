#include "tests/support/contacts.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace orbfill::test {

std::vector<Directions> pushesOn(std::span<const Ball> balls, const Rules& rules, double share) {
    std::vector<Directions> pushes(balls.size());
    for (std::size_t a = 0; a < balls.size(); ++a)
        for (std::size_t b = 0; b < a; ++b) {
            const glm::dvec3 offset = offsetBetween(balls[b].centre, balls[a].centre, rules);
            const double reach = balls[a].radius + balls[b].radius + rules.gap +
                                 share * (std::min(balls[a].radius, balls[b].radius) + rules.gap / 2);
            if (glm::dot(offset, offset) < reach * reach) {
                pushes[a].push_back(glm::normalize(offset));
                pushes[b].push_back(-pushes[a].back());
            }
        }
    return pushes;
}

double meanCount(std::span<const Directions> pushes) {
    double count = 0;
    for (const Directions& each : pushes)
        count += static_cast<double>(each.size());
    return count / static_cast<double>(pushes.size());
}

double unborneWeight(const Directions& pushes) {
    glm::dvec3 net(0, -1, 0);
    std::vector<double> forces(pushes.size());
    for (int pass = 0; pass < 500; ++pass)
        for (std::size_t contact = 0; contact < pushes.size(); ++contact) {
            const double change = std::max(-glm::dot(net, pushes[contact]), -forces[contact]);
            forces[contact] += change;
            net += change * pushes[contact];
        }
    return glm::length(net);
}

// By the addition theorem, the sum over the harmonics is one of Legendre polynomials over the pairs.
double bondOrder(const Directions& bonds) {
    double sum = 0;
    for (const glm::dvec3 a : bonds)
        for (const glm::dvec3 b : bonds) {
            const double square = glm::dot(a, b) * glm::dot(a, b);
            sum += (((231 * square - 315) * square + 105) * square - 5) / 16;
        }
    return std::sqrt(std::max(sum, 0.0)) / static_cast<double>(bonds.size());
}

} // namespace orbfill::test
