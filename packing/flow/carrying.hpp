#pragma once

#include "packing/scene/layers.hpp"

/// A container that moves as a whole takes its spheres along, and so does each keyed shape of a union.
namespace orbfill {

/// The way down from a container to one of its shapes, by their places among their siblings. Empty for the whole.
using ShapePath = std::vector<std::size_t>;

/// The whole, and then those shapes of any container whose place is keyed; each before those that it holds.
std::vector<ShapePath> carriersOf(const Animation& animation);

/// That shape alone, where it stands in the world. None unless it adds to the container, or if nothing is carried.
std::optional<Node> carrierAt(const LayerRules& layer, const ShapePath& path);

/// From the voxels of one frame to those of another.
struct Carry {
    Carry(const LayerRules& from, const LayerRules& to, std::span<const ShapePath> carriers);

    bool isStill() const;

    std::vector<glm::dmat4> matrices; ///< one for each carrier
    double scale;                     ///< of radii
};

} // namespace orbfill
