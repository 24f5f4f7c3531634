#include "packing/io/coloured_spheres.hpp"

#include "packing/spheres/seed.hpp"

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include <array>

namespace orbfill {

glm::vec3 toLinear(Srgb8 colour) {
    static const auto table = [] {
        std::array<float, 256> values{};
        for (std::size_t code = 0; code < values.size(); ++code)
            values[code] = static_cast<float>(glm::convertSRGBToLinear(glm::dvec3(static_cast<double>(code) / 255)).x);
        return values;
    }();
    return {table[colour.r], table[colour.g], table[colour.b]};
}

WorldSphere ColouredSpheres::operator[](std::size_t index) const {
    const Sphere sphere = packing.spheres[index];
    return {packing.grid.toWorld(seedCentre(sphere.seed, packing.grid.extent)), sphere.radius * packing.grid.voxel};
}

WorldBounds ColouredSpheres::bounds() const {
    if (size() == 0)
        return {};
    WorldBounds box{(*this)[0].centre, (*this)[0].centre};
    for (std::size_t index = 0; index < size(); ++index) {
        const WorldSphere sphere = (*this)[index];
        box = {glm::min(box.low, sphere.centre - sphere.radius), glm::max(box.high, sphere.centre + sphere.radius)};
    }
    return box;
}

} // namespace orbfill
