#pragma once

#include "packing/base/progress.hpp"
#include "packing/exports/coloured_spheres.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

/// Throws an Error if the block is larger than MagicaVoxel's world.
void checkFitsVox(const Grid& grid);

/// MagicaVoxel models of the voxels whose centres lie in a sphere, at most 256 a side, in 255 colours, with Z up.
/// Throws an Error past that size, or the format's limit of 2 GiB. The caller commits the file.
void writeVox(AtomicFile& file, const SphereSet& spheres, std::span<const Srgb8> colours, const Progress& progress);

} // namespace orbfill
