#include "renderer/parts/sphere_bounds.hpp"

#include "shaders/render/records.hpp"

#include <climits>

namespace orbfill {

void SphereBounds::update(const SphereSet& spheres) {
    if (generation_ != spheres.generation()) {
        least_.resize("the spheres' bounds", sizeof(glsl::Extremes));
        least_.fill(INT_MAX);
        generation_ = spheres.generation();
        seen_ = 0;
        box_.low = box_.high = 0.5F * glm::vec3(spheres.grid().extent);
        radii_ = glm::vec2(Grid::leastRadius);
    }
    if (seen_ == spheres.count())
        return;
    spheres.bind(program_.load({"render/sphere_bounds.comp.glsl"}));
    program_.bind("Bounds", least_).set("firstSphere", seen_);
    program_.run(spheres.count() - seen_);
    const auto least = least_.read<glm::ivec4>(2);
    const glm::vec4 low = glm::vec4(least[0]) / glsl::extremeStepsPerVoxel;
    const glm::vec4 high = glm::vec4(-least[1]) / glsl::extremeStepsPerVoxel;
    box_ = {low, high};
    radii_ = {low.w, high.w};
    seen_ = spheres.count();
}

} // namespace orbfill
