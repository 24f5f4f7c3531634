#pragma once

#include "packing/spheres/sphere.hpp"

/// The meshes and poses of a cache's pieces, as bytes. docs/formats.md gives the layout.
namespace orbfill::piece_list {

std::string encode(const Packing& packing);

/// Gives them to a packing that has its spheres. Throws an Error, which does not name the file, unless all are
/// possible.
void decode(std::string_view bytes, Packing& packing);

} // namespace orbfill::piece_list
