#pragma once

#include "app/editor/model/selection.hpp"

namespace orbfill::editor {

// Layers count as Sphere::layer does. Each keeps its container, gap, colours and materials, even if it becomes the
// first, whose are the scene's. These return what to select next.

/// After the last: a filling for a skin, and otherwise smaller spheres for the gaps.
Selection addLayer(Scene& scene);

/// To stand before the one at `to`.
Selection moveLayer(Scene& scene, std::size_t from, std::size_t to);
Selection duplicateLayer(Scene& scene, std::size_t layer);

/// The only layer stays.
Selection removeLayer(Scene& scene, std::size_t layer);

/// With the first, radii that are too small to show a shape grow, as so many pieces would only be slow.
Selection addPiece(Scene& scene, std::size_t layer, const PieceRule& piece);

/// Two sizes from the range of its radius rule.
void startMix(Population& population);

} // namespace orbfill::editor
