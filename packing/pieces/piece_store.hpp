#pragma once

#include "packing/files/file_version.hpp"
#include "packing/pieces/prepared_piece.hpp"
#include "packing/scene/layers.hpp"
#include "packing/shapes/recent_cache.hpp"

namespace orbfill {

/// Reads and prepares pieces, and keeps them until their files change.
class PieceStore {
public:
    /// Those of the layers before, then one for each of this layer's entries. Throws an Error that names the entry if
    /// its file is missing, damaged, flat or past the limit.
    std::vector<Piece> piecesWith(const LayerRules& layer, std::vector<Piece> before, const Progress& progress);

private:
    PieceMesh load(const PieceRule& rule, std::size_t trianglesBefore, const Progress& progress);

    RecentCache<std::pair<PieceForm, FileVersion>, PieceMesh> meshes_{4};
    gpu::Program baker_;
};

} // namespace orbfill
