#pragma once

#include "packing/spheres/grid.hpp"

#include <memory>
#include <numbers>
#include <vector>

namespace orbfill {

/// Lengths are in voxels, and doubles so that a length in the world comes back from any grid as it went in.
struct Sphere {
    glm::dvec3 centre{0};
    double radius = 0;
    std::uint32_t seed = 0; ///< its identity and its random numbers; never 0, and no other sphere's
    std::uint32_t layer = 0;
    bool operator==(const Sphere&) const = default;
};

inline double sphereVolume(double radius) {
    return 4 * std::numbers::pi / 3 * radius * radius * radius;
}

/// In world units, as files and the editor give it.
struct WorldSphere {
    glm::vec3 centre;
    float radius;
    bool operator==(const WorldSphere&) const = default;
};

inline WorldSphere toWorld(const Sphere& sphere, const Grid& grid) {
    return {grid.toWorld(sphere.centre), static_cast<float>(sphere.radius * grid.voxel)};
}

/// Spheres in host memory: pins first, then in the order of their darts.
struct Packing {
    Grid grid;
    std::vector<Sphere> spheres;
    bool operator==(const Packing&) const = default;

    /// In world units, with no allowance for overlaps.
    double volume() const {
        double sum = 0;
        for (const Sphere& sphere : spheres)
            sum += sphereVolume(sphere.radius * grid.voxel);
        return sum;
    }
};

using SharedPacking = std::shared_ptr<const Packing>;

} // namespace orbfill
