#include "packing/exports/coloured_spheres.hpp"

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

Box ColouredSpheres::bounds() const {
    if (size() == 0)
        return {};
    if (packing.hasPieces()) {
        const auto [low, high] = packing.bounds();
        return {packing.grid.toWorld(low), packing.grid.toWorld(high)};
    }
    Box box = emptyBox;
    for (std::size_t index = 0; index < size(); ++index) {
        const auto [centre, radius] = (*this)[index];
        include(box, centre - radius);
        include(box, centre + radius);
    }
    return box;
}

} // namespace orbfill
