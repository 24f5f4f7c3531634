#pragma once

#include "packing/meshes/file_cursor.hpp"
#include "packing/meshes/triangle_soup.hpp"

/// One reader for each format. Each gives finished triangles, placed as the file places them, or throws a Fault.
namespace orbfill::mesh_files {

TriangleSoup readObj(const std::filesystem::path& path, const Progress& progress);
TriangleSoup readStl(const std::filesystem::path& path, const Progress& progress);
TriangleSoup readPly(const std::filesystem::path& path, const Progress& progress);
TriangleSoup readGltf(const std::filesystem::path& path, const Progress& progress);
TriangleSoup readFbx(const std::filesystem::path& path, const Progress& progress);

} // namespace orbfill::mesh_files
