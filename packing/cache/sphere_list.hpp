#pragma once

#include "packing/spheres/sphere.hpp"

#include <span>
#include <string>

/// The exact list of a cache's spheres, as the data of PNG chunks. docs/formats.md gives the layout.
namespace orbfill::sphere_list {

/// Private, and safe to copy, so that an optimiser keeps it.
constexpr std::string_view chunkType = "orBs";

std::vector<std::string> encode(const Packing& packing);
std::uint32_t checksumOf(std::span<const std::string> chunks);

/// Throws an Error, which does not name the file, unless every sphere is possible on this grid.
Packing decode(std::span<const std::string> all, const Grid& grid);

} // namespace orbfill::sphere_list
