#pragma once

#include "packing/base/box.hpp"
#include "packing/spheres/grid.hpp"
#include "packing/spheres/piece.hpp"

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

/// Spheres in host memory: pins first, then in the order of their darts. A piece has the sphere that bounds it.
struct Packing {
    Grid grid;
    std::vector<Sphere> spheres;
    std::vector<Pose> poses{};   ///< one for each sphere, or none if there are no pieces
    std::vector<Piece> pieces{}; ///< by Pose::piece
    bool mayCross = false;       ///< its pieces are still settling
    bool operator==(const Packing&) const = default;

    bool hasPieces() const { return !pieces.empty(); }
    /// Its kinds of piece, and one more if it has plain spheres.
    std::uint32_t kindCount() const;
    /// Null for a plain sphere.
    const Piece* pieceAt(std::size_t index) const {
        return hasPieces() && poses[index].isPiece() ? &pieces[poses[index].piece] : nullptr;
    }
    /// The largest sphere inside a piece, or the sphere itself.
    Sphere coreAt(std::size_t index) const;
    /// Around the true shapes, in voxels.
    Box bounds() const;
    /// In world units, with no allowance for overlaps.
    double volume() const;
};

using SharedPacking = std::shared_ptr<const Packing>;

} // namespace orbfill
