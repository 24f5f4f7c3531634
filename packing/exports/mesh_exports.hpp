#pragma once

#include "packing/base/progress.hpp"
#include "packing/exports/coloured_spheres.hpp"
#include "packing/files/atomic_file.hpp"
#include <optional>

/// Formats in which each sphere is a closed mesh of 20 * 4^detail triangles, and each piece has its own. The caller
/// commits the file. All of these throw an Error if `detail` is not in 0..maxMeshDetail, and the writers if the file
/// would pass maxMeshBytes.
namespace orbfill {

constexpr int maxMeshDetail = 5;
constexpr std::uint64_t maxMeshBytes = std::uint64_t{32} << 30;

constexpr float maxFuse = 0.5F;

struct MeshOptions {
    std::optional<int> detail; ///< how often each sphere's icosahedron is subdivided
    float fuse = 0;            ///< the share by which radii grow, up to maxFuse

    /// Unset, it is 1; or up to 3, if the flat faces of spheres that touch would not meet otherwise.
    int detailUsed() const;
};

/// What decides the size of a mesh.
struct MeshLoad {
    static MeshLoad of(const Packing& packing);

    std::uint64_t spheres = 0;
    std::uint64_t pieceTriangles = 0;
};

std::uint64_t stlBytes(MeshLoad load, int detail);
void writeStl(AtomicFile& file, const ColouredSpheres& spheres, const MeshOptions& options, const Progress& progress);

/// Right to about a tenth for spheres.
std::uint64_t estimateObjBytes(MeshLoad load, int detail);
void writeObj(AtomicFile& file, const ColouredSpheres& spheres, const MeshOptions& options, const Progress& progress);

} // namespace orbfill
