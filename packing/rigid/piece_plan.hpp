#pragma once

#include "packing/darts/schedule.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// A layer's mean piece, at a radius of 1. Measures are volumes, or areas on a surface or a plane.
struct MeanPiece {
    /// `pieces` are the layer's own; with none it is a sphere.
    MeanPiece(const LayerRules& rules, std::span<const Piece> pieces, std::span<const double> shares);

    double measure = 0;
    double excluded = 0; ///< from which one keeps the centre of another, were they convex
    double girth = 1;    ///< the radius of a sphere with as much volume to its area; of the thinnest kind
};

/// The darts that a layer of pieces begins with. `tries` counts the earlier plans that placed none, or too few to jam.
DartPlan planPieces(const LayerRules& rules, const MeanPiece& mean, int tries);

/// The darts that go between the largest pieces once those have jammed, if the rules ask for any.
std::optional<DartPlan> planPiecesInHoles(const LayerRules& rules, const MeanPiece& mean);

} // namespace orbfill
