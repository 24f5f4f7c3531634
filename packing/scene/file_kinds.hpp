#pragma once

#include <string>
#include <vector>

namespace orbfill {

/// What a path in a scene names.
enum class FileKind { Mesh, Picture, Environment, SphereList, Font, Outline };

struct FileKindInfo {
    std::string noun;
    std::vector<std::string> extensions;
};

inline FileKindInfo infoOf(FileKind kind) {
    const FileKindInfo byKind[] = {{"a mesh", {".obj", ".stl", ".ply", ".gltf", ".glb", ".fbx"}},
                                   {"a picture", {".png", ".jpg", ".jpeg"}},
                                   {"an environment", {".hdr", ".exr", ".png", ".jpg", ".jpeg"}},
                                   {"a sphere list or a cache", {".csv", ".tsv", ".txt", ".xyz", ".png"}},
                                   {"a font", {".ttf", ".otf", ".ttc", ".woff", ".woff2"}},
                                   {"a picture or a drawing", {".png", ".jpg", ".jpeg", ".svg"}}};
    return byKind[static_cast<int>(kind)];
}

} // namespace orbfill
