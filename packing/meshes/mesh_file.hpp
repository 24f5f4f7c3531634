#pragma once

#include "packing/meshes/mesh.hpp"

#include <filesystem>

namespace orbfill {

/// Reads and repairs all the meshes of an OBJ, STL, PLY, glTF or FBX file, placed as its own nodes say. Throws an Error
/// that names the file if it is damaged, past a limit, or has no volume. `progress` can cancel it at any moment.
Mesh readMesh(const std::filesystem::path& path, const Progress& progress);

} // namespace orbfill
