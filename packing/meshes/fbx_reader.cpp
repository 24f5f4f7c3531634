#include "packing/base/background.hpp"
#include "packing/base/progress.hpp"
#include "packing/meshes/readers.hpp"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

namespace orbfill::mesh_files {
namespace {

/// assimp neither reports nor stops while it reads an FBX, so progress is estimated from the time.
std::unique_ptr<Assimp::Importer> import(const std::filesystem::path& path, const Progress& progress) {
    const auto file = std::make_shared<FileCursor>(path, partOf(progress, 0, 0.05));
    file->skipByteOrderMark();
    const std::string_view bytes = file->peek(file->size());
    auto work = [file = file, bytes] { // not const, so that it moves with the work
        auto importer = std::make_unique<Assimp::Importer>();
        for (const char* unused : {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
                                   AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
                                   AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS})
            importer->SetPropertyBool(unused, false);
        if (importer->ReadFileFromMemory(bytes.data(), bytes.size(), 0, "fbx") == nullptr)
            throw Fault("is damaged or truncated: {}", importer->GetErrorString());
        return importer;
    };
    constexpr double bytesPerSecond = 30e6;
    return runWithEstimate(std::move(work), Seconds(static_cast<double>(bytes.size() + 1) / bytesPerSecond),
                           partOf(progress, 0.05, 1));
}

/// Turns the file's axes into ours: Y up, and Z to the front.
glm::dmat4 uprightOf(const aiScene& scene) {
    const auto setting = [&](const std::string& name, std::int32_t value) {
        if (scene.mMetaData != nullptr)
            scene.mMetaData->Get(name, value);
        return value;
    };
    glm::dmat3 turn(0);
    int ours = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        if (const int theirs = setting(name, ours); theirs >= 0 && theirs < 3)
            turn[theirs][ours] = setting(name + "Sign", 1) < 0 ? -1 : 1;
        ++ours;
    }
    if (glm::determinant(turn) == 0)
        throw Fault("is damaged: its settings do not name three axes");
    return turn;
}

TriangleSoup soupOf(const aiMesh& mesh, const Progress& progress) {
    TriangleSoup soup;
    for (const aiVector3D& point : std::span(mesh.mVertices, mesh.mNumVertices))
        soup.addPoint({point.x, point.y, point.z});
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        soup.addPolygon({face.mIndices, face.mNumIndices});
    soup.finish(progress);
    return soup;
}

} // namespace

TriangleSoup readFbx(const std::filesystem::path& path, const Progress& progress) {
    constexpr double importShare = 0.95;
    const auto importer = import(path, partOf(progress, 0, importShare));
    const aiScene& scene = *importer->GetScene();
    TriangleSoup soup;
    // The root's own transform is not the file's: assimp 5.2 leaves it out, and 5.4 puts the axes and the unit there.
    std::vector<std::pair<const aiNode*, glm::dmat4>> pending{{scene.mRootNode, uprightOf(scene)}};
    while (!pending.empty()) {
        const auto [node, placement] = pending.back();
        pending.pop_back();
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes))
            soup.addPlaced(soupOf(*scene.mMeshes[mesh], partOf(progress, importShare, importShare)), placement);
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
            pending.emplace_back(child,
                                 placement * glm::dmat4(glm::transpose(glm::make_mat4(&child->mTransformation.a1))));
    }
    return soup;
}

} // namespace orbfill::mesh_files
