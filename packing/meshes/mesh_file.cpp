#include "packing/meshes/mesh_file.hpp"

#include "packing/base/background.hpp"
#include "packing/base/progress.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/meshes/readers.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace orbfill {
namespace {

using mesh_files::Fault;
using mesh_files::TriangleSoup;

TriangleSoup readSoup(const std::filesystem::path& path, const Progress& progress) {
    const std::string extension = extensionOf(path);
    if (extension == ".obj")
        return mesh_files::readObj(path, progress);
    if (extension == ".stl")
        return mesh_files::readStl(path, progress);
    if (extension == ".ply")
        return mesh_files::readPly(path, progress);
    if (extension == ".gltf" || extension == ".glb")
        return mesh_files::readGltf(path, progress);
    if (extension == ".fbx")
        return mesh_files::readFbx(path, progress);
    throw Fault("is not an .obj, .stl, .ply, .gltf, .glb or .fbx file");
}

/// Points that no triangle uses do not count. The others are centred before they are narrowed to floats.
Mesh normalise(TriangleSoup soup) {
    if (soup.triangles.empty())
        throw Fault("has no volume: it has no faces");
    constexpr double farthest = 1e30;
    glm::dvec3 low(farthest), high(-farthest);
    for (const glm::uvec3 triangle : soup.triangles)
        for (int corner = 0; corner < 3; ++corner) {
            const glm::dvec3 point = soup.points[triangle[corner]];
            if (!(std::abs(point.x) + std::abs(point.y) + std::abs(point.z) < farthest))
                throw Fault("is damaged: it has a point that is not finite");
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    Mesh mesh;
    mesh.centre = (low + high) / 2.0;
    const glm::dvec3 half = high - mesh.centre;
    mesh.bounds = {-half, half};
    const float size = std::max(longestSide(mesh.bounds), 1e-30F);
    mesh.points.reserve(soup.points.size());
    for (const glm::dvec3 point : soup.points)
        mesh.points.push_back(glm::vec3(glm::clamp(point - mesh.centre, -half, half)) / size);
    mesh.triangles = std::move(soup.triangles);
    return mesh;
}

} // namespace

Mesh readMesh(const std::filesystem::path& path, const Progress& progress) try {
    progress(0);
    const auto work = [path](const Progress& report) {
        constexpr double readingShare = 0.6;
        Mesh mesh = normalise(readSoup(path, partOf(report, 0, readingShare)));
        repairMesh(mesh, partOf(report, readingShare, 1));
        if (mesh.triangles.empty())
            throw Fault("has no volume: all its faces have collapsed");
        return mesh;
    };
    return runInBackground(work, progress);
} catch (const Fault& fault) {
    throw Error("the mesh {} {}", path.string(), fault.what());
}

} // namespace orbfill
