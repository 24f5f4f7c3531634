#include "packing/shapes/assets.hpp"

#include "packing/meshes/mesh_file.hpp"

#include <glm/common.hpp>

#include <cmath>
#include <utility>

namespace orbfill {
namespace {

/// A voxel, to the nearest quarter octave so that scaling a mesh seldom rebuilds it; in the units of a TriangleTree.
float meshCell(float voxel, const Grid& grid) {
    constexpr float fewestCells = 32;
    const auto longest = static_cast<float>(std::max({grid.extent.x, grid.extent.y, grid.extent.z}));
    const float mostCells = std::clamp(3 * longest, 256.F, 2048.F);
    const float cell = std::clamp(voxel, 1 / mostCells, 1 / fewestCells);
    return std::exp2(std::round(4 * std::log2(cell)) / 4);
}

TreeCode containerCode(const Node& shape, const Grid& grid, Assets& assets) {
    TreeCode code(grid, assets);
    code.addTree(shape, "baked");
    return code;
}

BakeSource sourceOf(const TreeBuffers& tree, const std::string& glsl) {
    return {{{"source.glsl", "#include \"shapes/bake/tree_source.glsl\""}, {"tree.glsl", glsl}},
            [&tree](gpu::Program& program) { tree.bind(program); },
            tree.words.get()};
}

} // namespace

MeshBounds Assets::meshBounds(const std::filesystem::path& path) {
    beginLoading();
    return triangles(path)->bounds;
}

FileVersion Assets::versionOf(const std::filesystem::path& path, std::string_view kind) {
    if (path.empty())
        throw Error("{}: no file is given in \"path\"", kind);
    if (std::error_code error; file_size(path, error) == static_cast<std::uintmax_t>(-1))
        throw Error("cannot read the {} {}: {}", kind, path.string(), error.message());
    return FileVersion(path);
}

Progress Assets::nextStep(double share) {
    const double from = std::exchange(loaded_, glm::mix(loaded_, 1.0, share));
    return [this, from, to = loaded_](double done) { progress_(glm::mix(from, to, done)); };
}

std::shared_ptr<const TriangleTree> Assets::triangles(const std::filesystem::path& path) {
    return triangles_.get(versionOf(path, "mesh"), [&] {
        const Mesh mesh = readMesh(path, nextStep(0.1));
        return TriangleTree(mesh, nextStep(0.05));
    });
}

std::shared_ptr<const DistanceField> Assets::meshField(const std::filesystem::path& path, float voxel,
                                                       const Grid& grid) {
    const auto mesh = triangles(path);
    const float size = std::max({mesh->bounds.size.x, mesh->bounds.size.y, mesh->bounds.size.z});
    const float cell = meshCell(voxel / size, grid);
    auto field = meshFields_.get({versionOf(path, "mesh"), cell}, [&] {
        const BakeSource source{{{"source.glsl", "#include \"shapes/bake/mesh_source.glsl\""}},
                                [&](gpu::Program& program) { mesh->bind(program); }};
        constexpr float marginCells = 4.3F; // not whole, or flat sides would lie between cells
        const glm::vec3 corner = mesh->bounds.size / (2 * size) + marginCells * cell;
        DistanceField baked = meshBaker_.bake(source, Measure::FromTheSurface, -corner, corner, cell, nextStep(0.7));
        baked.layout.origin *= size;
        baked.layout.cell *= size;
        ++meshBakeCount_;
        return baked;
    });
    // The triangles live as long as the field is in use, so that they are not read again for a mesh that has moved.
    return {field.get(), [field, mesh](const DistanceField* /*unowned*/) {}};
}

std::shared_ptr<const ImagePyramid> Assets::image(const std::filesystem::path& path) {
    return images_.get(versionOf(path, "image"), [&] { return readImagePyramid(path, nextStep(0.3)); });
}

std::shared_ptr<const DistanceField> Assets::containerField(const Node& shape, const Grid& grid) {
    const TreeCode code = containerCode(shape, grid, *this);
    return containerFields_.get({code.glsl(), code.numbers(), code.words(), grid}, [&] {
        const TreeBuffers tree = code.upload();
        const glm::vec3 corner = grid.toWorld(glm::dvec3(grid.extent));
        return containerBaker_.bake(sourceOf(tree, code.glsl()), measureFor(shape), -corner, corner, grid.voxel,
                                    nextStep(0.8));
    });
}

double Assets::containerVolume(const Node& shape, const Grid& grid, glm::vec3 block) {
    const TreeCode code = containerCode(shape, grid, *this);
    const auto field = containerField(shape, grid);
    const Progress last = nextStep(1);
    beginLoading();
    return containerBaker_.volume(sourceOf(code.upload(), code.glsl()), *field, block, last);
}

SharedWords Assets::joined(const std::vector<SharedWords>& parts) {
    trim();
    if (parts.size() == 1)
        return parts.front();
    return joined_.get(parts, [&] {
        std::uint64_t bytes = 0;
        for (const auto& part : parts)
            bytes += part->size();
        gpu::Buffer all("the scene's meshes and images", bytes);
        bytes = 0;
        for (const auto& part : parts) {
            all.copyFrom(*part, part->size(), 0, bytes);
            bytes += part->size();
        }
        return all;
    });
}

/// In this order, as the keys of each hold values of the next.
void Assets::trim() {
    joined_.trim();
    containerFields_.trim();
    meshFields_.trim();
    triangles_.trim();
    images_.trim();
}

} // namespace orbfill
