#pragma once

#include "packing/base/error.hpp"
#include "packing/scene/scene.hpp"
#include "packing/spheres/piece.hpp"

namespace orbfill {

/// One population as the packer takes it, with all that it inherits filled in. Nothing in it depends on a later layer.
struct LayerRules : Rules {
    std::uint32_t index = 0; ///< as Sphere::layer has it
    Grid grid;               ///< no coarser or smaller than that of the layer before

    /// 2 on a surface or a plane, where sizes count by their area.
    int dimensions() const { return place == Place::Volume ? 3 : 2; }
    double measureOf(double sphereRadius, const Piece* piece = nullptr) const;

    /// The same words, with the keys of a population moved to where this one's are.
    Message worded(const Message& message) const;
    bool operator==(const LayerRules&) const = default;
};

/// Those that are not hidden, and always the first, as the pins are its own. Only that has pins, and none has layers.
/// With `sizes`, `radius` spans them. Throws as gridOf() does.
std::vector<LayerRules> layersOf(const Rules& rules);

/// Where the keys of a layer are: nowhere for the first, then layers[0] and on.
KeyPath keyOfLayer(std::size_t layer);

/// Its name, or else its number from 1.
std::string labelOfLayer(const Rules& rules, std::size_t layer);

} // namespace orbfill
