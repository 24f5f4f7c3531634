#pragma once

#include "packing/shapes/tree_program.hpp"

namespace orbfill {

/// A grey picture of a field on a plane across the block. That is the one through the centre which faces the thinnest
/// axis (Z on a tie), unless another shows much more of the field.
class FieldThumbnail {
public:
    /// Compiles only if the tree's structure has changed. The texture is RGBA8, top row first, has the plane's
    /// proportions and is `side` pixels along its longer edge.
    const gpu::Texture& draw(const Node& field, const Rules& rules, Assets& assets, int side = 128);

private:
    gpu::Program program_;
    gpu::Texture texture_;
};

} // namespace orbfill
