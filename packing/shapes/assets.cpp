#include "packing/shapes/assets.hpp"

#include "packing/meshes/mesh_file.hpp"
#include "packing/shapes/picture_detail.hpp"

#include <glm/common.hpp>

#include <cmath>
#include <utility>

namespace orbfill {
namespace {

/// To the nearest quarter octave, so that scaling a shape seldom rebuilds it.
float roundedCell(float cell) {
    return std::exp2(std::round(4 * std::log2(cell)) / 4);
}

float longestSideOf(const Grid& grid) {
    return static_cast<float>(std::max({grid.extent.x, grid.extent.y, grid.extent.z}));
}

/// About a voxel, in the units of a TriangleTree.
float meshCell(float voxel, const Grid& grid) {
    constexpr float fewestCells = 32;
    const float mostCells = std::clamp(3 * longestSideOf(grid), 256.F, 2048.F);
    return roundedCell(std::clamp(voxel, 1 / mostCells, 1 / fewestCells));
}

TreeCode containerCode(const Node& shape, const Grid& grid, Part part, Assets& assets) {
    TreeCode code(grid, assets);
    code.addTree(shape, "baked", part);
    return code;
}

/// A section is baked as a prism, one brick deep.
float depthOfSection(const Grid& grid) {
    return 0.99F * FieldLayout::brickCells * grid.voxel;
}

BakeSource sourceOf(const TreeBuffers& tree, const std::string& glsl) {
    return {{{"source.glsl", "#include \"shapes/bake/tree_source.glsl\""}, {"tree.glsl", glsl}},
            [&tree](gpu::Program& program) { tree.bind(program); },
            tree.words.get()};
}

} // namespace

float outlineUnit(const Node& shape) {
    return shape.get<float>(shape.find("text") != nullptr ? "height" : "width");
}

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
    if (mesh->isFlat)
        throw Error(
            "the mesh {} has no volume: it is flat. Only a {} of surface can use it, and as the whole container",
            path.string(), KeyPath("place"));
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

std::shared_ptr<const ImagePyramid> Assets::image(const std::filesystem::path& path, Pictured what) {
    return images_.get({versionOf(path, "image"), what}, [&] {
        const GreyPicture picture = readGreyPicture(path, ImagePyramid::maxPixels, nextStep(0.3));
        const std::string purpose = fmt::format("the image {}", path.string());
        return what == Pictured::Detail ? ImagePyramid(detailOf(picture), purpose) : ImagePyramid(picture, purpose);
    });
}

std::shared_ptr<const EdgeTree> Assets::edges(const Node& shape) {
    if (shape.find("text") == nullptr) {
        const auto& path = shape.get<std::filesystem::path>("path");
        const bool invert = shape.get<bool>("invert");
        const float threshold = shape.get<float>("threshold");
        return edges_.get({{}, versionOf(path, "outline"), invert, threshold},
                          [&] { return EdgeTree(outlineOfPicture(path, invert, threshold, nextStep(0.3))); });
    }
    const Lettering lettering{shape.get<std::string>("text"), shape.get<std::filesystem::path>("font"),
                              shape.get<float>("spacing"), shape.get<float>("line_spacing"),
                              0.5F * static_cast<float>(shape.get<Option>("align").index)};
    return edges_.get({lettering, lettering.font.empty() ? FileVersion() : versionOf(lettering.font, "font")},
                      [&] { return EdgeTree(outlineOfText(lettering)); });
}

std::shared_ptr<const OutlineField> Assets::outlineField(const Node& shape, float voxel, const Grid& grid) {
    const auto tree = edges(shape);
    const float longest = std::max(tree->high.x - tree->low.x, tree->high.y - tree->low.y);
    const float cell =
        roundedCell(std::clamp(0.4F * voxel, longest / std::max(8 * longestSideOf(grid), 512.F), longest / 64));
    return outlineFields_.get({tree, cell}, [&] { return OutlineField(*tree, cell, outlineBaker_, nextStep(0.5)); });
}

std::shared_ptr<const DistanceField> Assets::containerField(const Node& shape, const Grid& grid, Part part) {
    const TreeCode code = containerCode(shape, grid, part, *this);
    return containerFields_.get({code.glsl(), code.numbers(), code.words(), grid}, [&] {
        const TreeBuffers tree = code.upload();
        glm::vec3 corner = grid.toWorld(glm::dvec3(grid.extent));
        corner.z = part == Part::Section ? depthOfSection(grid) / 2 : corner.z;
        return containerBaker_.bake(sourceOf(tree, code.glsl()), measureFor(shape, part), -corner, corner, grid.voxel,
                                    nextStep(0.8));
    });
}

double Assets::containerMeasure(const Node& shape, const Grid& grid, glm::vec3 block, Part part) {
    const TreeCode code = containerCode(shape, grid, part, *this);
    const auto field = containerField(shape, grid, part);
    const Progress last = nextStep(1);
    beginLoading();
    block.z = part == Part::Section ? depthOfSection(grid) / 4 : block.z;
    const double volume = containerBaker_.volume(sourceOf(code.upload(), code.glsl()), *field, block, last);
    return part == Part::Section ? volume / block.z : volume;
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
    outlineFields_.trim();
    edges_.trim();
}

} // namespace orbfill
