#pragma once

#include "packing/base/progress.hpp"
#include "packing/exports/coloured_spheres.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/scene/scene.hpp"

namespace orbfill {

/// The spheres as seen from +Z, one circle each, on a page the size of the block. Circles in one plane come in a group
/// for each layer; any others from back to front.
void writeSvg(AtomicFile& file, const ColouredSpheres& spheres, const Scene& scene, const Progress& progress);

} // namespace orbfill
