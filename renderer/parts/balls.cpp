#include "renderer/parts/balls.hpp"

#include <climits>

namespace orbfill {

void Balls::update(const SphereSet& spheres) {
    constexpr float stepsPerVoxel = 1024;
    if (generation_ != spheres.generation()) {
        least_.resize("the spheres' bounds", 2 * sizeof(glm::ivec4));
        least_.fill(INT_MAX);
        generation_ = spheres.generation();
        seen_ = 0;
        box_.low = box_.high = 0.5F * glm::vec3(spheres.grid().extent);
        radii_ = glm::vec2(Grid::leastRadius);
    }
    balls_.reserve("the spheres' centres", (spheres.count() + 1ULL) * sizeof(glm::vec4), seen_ * sizeof(glm::vec4));
    if (seen_ == spheres.count())
        return;
    spheres.bind(program_.load({"render/balls.comp.glsl"}));
    program_.bind("Extremes", least_)
        .bind("Balls", balls_)
        .set("firstSphere", seen_)
        .set("stepsPerVoxel", stepsPerVoxel);
    program_.run(spheres.count() - seen_);
    const auto least = least_.read<glm::ivec4>(2);
    const glm::vec4 low = glm::vec4(least[0]) / stepsPerVoxel;
    const glm::vec4 high = glm::vec4(-least[1]) / stepsPerVoxel;
    box_ = {low, high};
    radii_ = {low.w, high.w};
    seen_ = spheres.count();
}

} // namespace orbfill
