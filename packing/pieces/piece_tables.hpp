#pragma once

#include "packing/gpu/texture.hpp"
#include "packing/pieces/prepared_piece.hpp"

namespace orbfill {

/// The kinds of a packing's pieces in GPU memory, for shaders/pieces/kinds.glsl. Each mesh is held once.
class PieceTables {
public:
    /// Does nothing if it holds these meshes already.
    void update(std::span<const Piece> pieces, const Progress& progress);
    void bind(gpu::Program& program) const;

private:
    std::optional<std::vector<std::shared_ptr<const PieceMesh>>> held_;
    gpu::Program baker_;
    gpu::Buffer kinds_, boxes_, corners_, samples_;
    gpu::Texture fields_;
};

} // namespace orbfill
