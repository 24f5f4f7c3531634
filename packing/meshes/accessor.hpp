#pragma once

#include "packing/meshes/scalar.hpp"

#include <glm/vec3.hpp>

#include <algorithm>
#include <limits>

namespace orbfill::mesh_files {

/// A glTF accessor: a view of `count` elements of `width` numbers each.
struct Accessor {
    const char* bytes = nullptr;
    std::size_t stride = 0;
    std::size_t count = 0;
    std::size_t width = 0;
    Scalar type = Scalar::Float32;
    bool normalized = false;

    std::size_t elementBytes() const { return width * sizeOf(type); }

    double at(std::size_t element, std::size_t component = 0) const {
        return withType(type, [&](auto number) {
            std::memcpy(&number, bytes + element * stride + component * sizeof number, sizeof number);
            constexpr auto one = static_cast<double>(std::numeric_limits<decltype(number)>::max());
            const auto value = static_cast<double>(number);
            return normalized && std::is_integral_v<decltype(number)> ? std::max(value / one, -1.0) : value;
        });
    }

    glm::dvec3 vec3(std::size_t element) const { return {at(element, 0), at(element, 1), at(element, 2)}; }
};

} // namespace orbfill::mesh_files
