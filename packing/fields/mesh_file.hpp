#pragma once

#include "packing/fields/mesh.hpp"

namespace orbfill {

constexpr std::size_t maxMeshTriangles = 10'000'000;
constexpr std::uintmax_t maxMeshFileBytes = 2'000'000'000;

/// Reads and repairs all the meshes of an OBJ, STL, PLY, glTF or FBX file, placed as its own nodes say. Throws an Error
/// that names the file if it is damaged, past a limit, or has no volume.
Mesh readMesh(const std::filesystem::path& path, const Progress& progress);

} // namespace orbfill
