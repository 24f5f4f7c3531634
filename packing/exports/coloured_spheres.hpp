#pragma once

#include "packing/base/box.hpp"
#include "packing/spheres/sphere.hpp"

#include <glm/ext/vector_uint3_sized.hpp>

#include <span>

namespace orbfill {

using Srgb8 = glm::u8vec3;

/// Light in 0..1, as USD and glTF hold colours.
glm::vec3 toLinear(Srgb8 colour);

/// What every export is made from.
struct ColouredSpheres {
    const Packing& packing;
    std::span<const Srgb8> colours; ///< one for each sphere
    bool layered = false;           ///< the scene has layers

    std::size_t size() const { return packing.spheres.size(); }
    WorldSphere operator[](std::size_t index) const { return toWorld(packing.spheres[index], packing.grid); }
    Pose poseAt(std::size_t index) const { return packing.hasPieces() ? packing.poses[index] : Pose(); }
    /// In its layer's list of pieces; -1 for a plain sphere.
    int entryAt(std::size_t index) const {
        const Piece* piece = packing.pieceAt(index);
        return piece != nullptr ? static_cast<int>(piece->entry) : -1;
    }
    Box bounds() const;
};

} // namespace orbfill
