#pragma once

#include <array>
#include <filesystem>
#include <string_view>

namespace orbfill {

constexpr std::array<std::string_view, 6> meshExtensions{".obj", ".stl", ".ply", ".gltf", ".glb", ".fbx"};
constexpr std::array<std::string_view, 4> pinListExtensions{".csv", ".tsv", ".txt", ".xyz"};

/// For use before a picture is written: throws an Error that names the file if it is a cache, ours or foreign. Ours
/// and opaque pictures are told by their first bytes; any other PNG is read through.
void checkIsNoCache(const std::filesystem::path& path);

} // namespace orbfill
