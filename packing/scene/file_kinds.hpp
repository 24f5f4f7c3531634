#pragma once

#include <string>
#include <vector>

namespace orbfill {

/// What a path in a scene names.
enum class FileKind { Mesh, Picture, Environment, SphereList };

struct FileKindInfo {
    std::string noun;
    std::vector<std::string> extensions;
};

inline FileKindInfo infoOf(FileKind kind) {
    switch (kind) {
    case FileKind::Mesh:
        return {"a mesh", {".obj", ".stl", ".ply", ".gltf", ".glb", ".fbx"}};
    case FileKind::Picture:
        return {"a picture", {".png", ".jpg", ".jpeg"}};
    case FileKind::Environment:
        return {"an environment", {".hdr", ".png", ".jpg", ".jpeg"}};
    default:
        return {"a sphere list or a cache", {".csv", ".tsv", ".txt", ".xyz", ".png"}};
    }
}

} // namespace orbfill
