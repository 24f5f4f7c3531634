#pragma once

#include "packing/base/progress.hpp"

#include <glm/vec3.hpp>

#include <filesystem>
#include <memory>

namespace orbfill {

class AssetStore;

/// Where a mesh lies in its file's coordinates.
struct MeshBounds {
    glm::dvec3 centre{0};
    glm::vec3 size{0};
};

/// Meshes, images and containers in GPU memory, kept until their file or the grid changes. One serves a whole context.
/// Of those that nothing uses any more, only the last few are kept.
class Assets {
public:
    Assets();
    ~Assets();

    /// Called while a mesh or a picture is read or a distance field is built. If it throws Cancelled, nothing half-made
    /// is kept.
    void setProgress(Progress progress);
    const Progress& progress() const;

    /// Throws an Error that names a missing or damaged file, or one with no volume.
    MeshBounds meshBounds(const std::filesystem::path& path);

    /// How many distance fields have been built for meshes.
    std::uint64_t meshBakeCount() const;

    AssetStore& store() { return *store_; }

private:
    std::unique_ptr<AssetStore> store_;
};

} // namespace orbfill
