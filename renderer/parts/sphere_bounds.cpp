#include "renderer/parts/sphere_bounds.hpp"

#include <algorithm>
#include <array>
#include <climits>

namespace orbfill {

void SphereBounds::update(const SphereSet& spheres) {
    if (generation_ != spheres.generation()) {
        least_.resize("the spheres' bounds", glsl::maxLayers * sizeof(glsl::Extremes));
        least_.fill(INT_MAX);
        generation_ = spheres.generation();
        seen_ = 0;
        middle_ = 0.5F * glm::vec3(spheres.grid().extent);
        layers_.clear();
        all_ = of(0);
    }
    if (seen_ == spheres.count())
        return;
    spheres.bind(program_.load({"render/sphere_bounds.comp.glsl"}));
    program_.bind("Bounds", least_).set("firstSphere", seen_);
    program_.run(spheres.count() - seen_);
    layers_ = least_.read<glsl::Extremes>(glsl::maxLayers);
    all_ = of(~0U);
    if (spheres.hasPieces())
        all_.box = spheres.download().bounds();
    seen_ = spheres.count();
}

SphereBounds::Extent SphereBounds::of(LayerMask layers) const {
    std::array<int, std::size(glsl::Extremes{}.least)> least{};
    least.fill(INT_MAX);
    for (std::size_t layer = 0; layer < layers_.size(); ++layer)
        if ((layers >> layer & 1U) != 0)
            std::ranges::transform(least, layers_[layer].least, least.begin(), std::ranges::min);
    if (least[0] == INT_MAX)
        return {{middle_, middle_}, glm::vec2(Grid::leastRadius), {0, 1}};
    const glm::vec4 low = glm::vec4(least[0], least[1], least[2], least[3]) / glsl::extremeStepsPerVoxel;
    const glm::vec4 high = -glm::vec4(least[4], least[5], least[6], least[7]) / glsl::extremeStepsPerVoxel;
    return {{low, high}, {low.w, high.w}, {least[8], 1 - least[9]}};
}

} // namespace orbfill
