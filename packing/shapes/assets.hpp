#pragma once

#include "packing/files/file_version.hpp"
#include "packing/shapes/image_pyramid.hpp"
#include "packing/shapes/outline_field.hpp"
#include "packing/shapes/recent_cache.hpp"
#include "packing/shapes/tree_code.hpp"
#include "packing/shapes/triangle_tree.hpp"

namespace orbfill {

/// How long one unit of a text's or an outline's edges is.
float outlineUnit(const Node& shape);

/// Meshes, images, outlines and containers in GPU memory, kept until their file or the grid changes. One serves a whole
/// context. Of those that nothing uses any more, only the last few are kept.
class Assets {
public:
    /// Called while a mesh or a picture is read or a distance field is built. If it throws Cancelled, nothing half-made
    /// is kept.
    void setProgress(Progress progress) { progress_ = progress ? std::move(progress) : ignoreProgress; }
    const Progress& progress() const { return progress_; }

    /// Throws an Error that names a missing or damaged file.
    MeshBounds meshBounds(const std::filesystem::path& path);

    /// How many distance fields have been built for meshes.
    std::uint64_t meshBakeCount() const { return meshBakeCount_; }

    // The rest is for the code of this folder.

    /// The steps that follow, up to the container's volume, take the progress from 0 to 1 between them.
    void beginLoading() { loaded_ = 0; }

    std::shared_ptr<const TriangleTree> triangles(const std::filesystem::path& path);

    /// About the mesh's centre and in its own units, in which its cells are about `voxel` wide.
    std::shared_ptr<const DistanceField> meshField(const std::filesystem::path& path, float voxel, const Grid& grid);

    enum class Pictured { Brightness, Detail };
    std::shared_ptr<const ImagePyramid> image(const std::filesystem::path& path, Pictured what);

    /// Of a text or an outline, in its own unit, of which `voxel` is a share.
    std::shared_ptr<const EdgeTree> edges(const Node& shape);
    std::shared_ptr<const OutlineField> outlineField(const Node& shape, float voxel, const Grid& grid);

    /// In world units, over the grid. It has a surface tree if the shape is distorted, or only its section counts.
    std::shared_ptr<const DistanceField> containerField(const Node& shape, const Grid& grid, Part part = Part::Whole);

    /// The volume within a block, or the area of the section.
    double containerMeasure(const Node& shape, const Grid& grid, glm::vec3 block, Part part);

    /// One buffer that holds the given ones in turn.
    SharedWords joined(const std::vector<SharedWords>& parts);

private:
    struct ContainerKey {
        std::string glsl;
        std::vector<glm::uvec4> numbers;
        std::vector<SharedWords> words;
        Grid grid;
        bool operator==(const ContainerKey&) const = default;
    };

    struct OutlineKey {
        std::optional<Lettering> lettering;
        FileVersion file;
        bool invert = false;
        float threshold = 0;
        bool operator==(const OutlineKey&) const = default;
    };

    static FileVersion versionOf(const std::filesystem::path& path, std::string_view kind);
    /// How many steps will follow is not known, so each takes a share of what is left.
    Progress nextStep(double share);
    void trim();

    Progress progress_ = ignoreProgress;
    std::uint64_t meshBakeCount_ = 0;
    double loaded_ = 0;
    RecentCache<FileVersion, TriangleTree> triangles_{2};
    RecentCache<std::pair<FileVersion, float>, DistanceField> meshFields_{2};
    RecentCache<std::pair<FileVersion, Pictured>, ImagePyramid> images_{4};
    RecentCache<OutlineKey, EdgeTree> edges_{4};
    RecentCache<std::pair<std::shared_ptr<const EdgeTree>, float>, OutlineField> outlineFields_{2};
    RecentCache<ContainerKey, DistanceField> containerFields_{1};
    RecentCache<std::vector<SharedWords>, gpu::Buffer> joined_{1};
    FieldBaker meshBaker_;
    FieldBaker containerBaker_;
    gpu::Program outlineBaker_;
};

} // namespace orbfill
