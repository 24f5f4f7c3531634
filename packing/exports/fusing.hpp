#pragma once

#include "packing/base/progress.hpp"
#include "packing/exports/mesh_exports.hpp"

namespace orbfill {

/// What a slicer makes of a triangle mesh: one main piece, and loose groups of spheres that do not cut into it.
struct LooseGroups {
    std::uint64_t groups = 0;
    std::uint64_t spheres = 0; ///< in those

    std::string sentence() const;
};

/// Goes by the triangles, which lie inside their spheres. The seams of a wrapped block join nothing.
LooseGroups findLooseGroups(const Packing& packing, const MeshOptions& options,
                            const Progress& progress = ignoreProgress);

} // namespace orbfill
