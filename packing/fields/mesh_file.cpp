#include "packing/fields/mesh_file.hpp"

#include "packing/base/error.hpp"
#include "packing/fields/ply_check.hpp"
#include "packing/io/atomic_file.hpp"
#include "packing/io/file_kinds.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/ProgressHandler.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace orbfill {
namespace {

/// assimp turns whatever is thrown through it into a failed import, so this keeps it for afterwards.
class ImportProgress : public Assimp::ProgressHandler {
public:
    ImportProgress(const Progress& progress, std::exception_ptr& thrown) : progress_(progress), thrown_(thrown) {}

    bool Update(float done) override {
        if (done < next_ || thrown_)
            return !thrown_;
        next_ = done + 0.01F;
        try {
            progress_(done);
        } catch (...) {
            thrown_ = std::current_exception();
            throw;
        }
        return true;
    }

private:
    const Progress& progress_;
    std::exception_ptr& thrown_;
    float next_ = 0;
};

/// Serves one file from memory, and those that it refers to from the disk.
class PreloadedFile : public Assimp::DefaultIOSystem {
public:
    PreloadedFile(std::string path, std::string_view bytes) : path_(std::move(path)), bytes_(bytes) {}

    Assimp::IOStream* Open(const char* path, const char* mode) override {
        if (path != path_)
            return DefaultIOSystem::Open(path, mode);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
    }

private:
    std::string path_;
    std::string_view bytes_;
};

void appendMesh(Mesh& mesh, const aiMesh& part, const aiMatrix4x4& placement, const std::filesystem::path& path) {
    if (mesh.triangles.size() + part.mNumFaces > maxMeshTriangles)
        throw Error("the mesh {} is past the limit of {} million triangles", path.string(), maxMeshTriangles / 1000000);
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    for (unsigned index = 0; index < part.mNumVertices; ++index) {
        const aiVector3D point = placement * part.mVertices[index];
        mesh.points.emplace_back(point.x, point.y, point.z);
    }
    const bool mirrored = placement.Determinant() < 0;
    for (unsigned index = 0; index < part.mNumFaces; ++index)
        if (const aiFace& face = part.mFaces[index]; face.mNumIndices == 3)
            mesh.triangles.push_back(
                first + glm::uvec3(face.mIndices[0], face.mIndices[mirrored ? 2 : 1], face.mIndices[mirrored ? 1 : 2]));
}

Mesh flatten(const aiScene& scene, const std::filesystem::path& path) {
    Mesh mesh;
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> pending{{scene.mRootNode, {}}};
    while (!pending.empty()) {
        const aiNode& node = *pending.back().first;
        const aiMatrix4x4 placement = pending.back().second * node.mTransformation;
        pending.pop_back();
        for (unsigned index = 0; index < node.mNumMeshes; ++index)
            appendMesh(mesh, *scene.mMeshes[node.mMeshes[index]], placement, path);
        for (unsigned index = 0; index < node.mNumChildren; ++index)
            pending.emplace_back(node.mChildren[index], placement);
    }
    return mesh;
}

Mesh import(const std::filesystem::path& path, const Progress& progress) {
    if (std::find(meshExtensions.begin(), meshExtensions.end(), extensionOf(path)) == meshExtensions.end())
        throw Error("the mesh {} is not an .obj, .stl, .ply, .gltf, .glb or .fbx file", path.string());
    const std::string file = readFile(path, maxMeshFileBytes);
    // assimp takes a byte order mark for part of the first line, and so loses an OBJ file's first point.
    const std::string_view bytes = std::string_view(file).substr(file.starts_with("\xef\xbb\xbf") ? 3 : 0);
    if (extensionOf(path) == ".ply" && !isWholePly(bytes))
        throw Error("the mesh {} is damaged: it is cut short, or is no PLY file", path.string());

    std::exception_ptr thrown;
    Assimp::Importer importer;
    importer.SetProgressHandler(new ImportProgress(progress, thrown)); // the importer deletes both
    importer.SetIOHandler(new PreloadedFile(path.string(), bytes));
    const aiScene* scene = importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (thrown)
        std::rethrow_exception(thrown);
    if (scene == nullptr)
        throw Error("the mesh {} is damaged or empty: {}", path.string(), importer.GetErrorString());
    return flatten(*scene, path);
}

/// Points that no triangle uses do not count.
void normalise(Mesh& mesh, const std::filesystem::path& path) {
    mesh.bounds = emptyBox;
    for (const glm::uvec3 triangle : mesh.triangles)
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 point = mesh.points[triangle[corner]];
            if (!(std::abs(point.x) + std::abs(point.y) + std::abs(point.z) < 1e30F))
                throw Error("the mesh {} is damaged: it has a point that is not finite", path.string());
            include(mesh.bounds, point);
        }
    mesh.centre = (glm::dvec3(mesh.bounds.low) + glm::dvec3(mesh.bounds.high)) / 2.0;
    const glm::vec3 half(glm::dvec3(mesh.bounds.high) - mesh.centre);
    mesh.bounds = {-half, half};
    const float size = std::max(longestSide(mesh.bounds), 1e-30F);
    for (glm::vec3& point : mesh.points)
        point = glm::clamp((point - glm::vec3(mesh.centre)) / size, -0.5F, 0.5F);
}

} // namespace

Mesh readMesh(const std::filesystem::path& path, const Progress& progress) {
    Mesh mesh = import(path, progress);
    if (mesh.triangles.empty())
        throw Error("the mesh {} has no volume: it has no faces", path.string());
    normalise(mesh, path);
    if (!repairMesh(mesh))
        throw Error("the mesh {} has no volume: it is flat", path.string());
    return mesh;
}

} // namespace orbfill
