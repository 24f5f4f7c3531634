#pragma once

#include "packing/base/progress.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/scene/scene.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

/// Limits of a cache, on top of Grid::maxExtent.
constexpr std::uint64_t maxCacheVoxels = std::uint64_t{1} << 36;
constexpr std::uint64_t maxCacheRows = (std::uint64_t{1} << 31) - 1;

struct Cache {
    Packing packing;
    std::optional<Scene> scene;        ///< none in a foreign cache, or one whose text was stripped
    std::vector<std::string> warnings; ///< what it holds or held, but could not give
    bool exact = true;                 ///< not if it has lost a list that differs from its pixels
};

/// The file is a sound picture, and never was a cache.
class NotACache : public Error {
public:
    using Error::Error;
};

/// A foreign cache fits several depths equally well. Ask which, and read it again with that depth.
class AmbiguousDepth : public Error {
public:
    AmbiguousDepth(const std::filesystem::path& path, std::vector<int> candidates);

    /// In rising order.
    const std::vector<int>& candidates() const { return candidates_; }

private:
    std::vector<int> candidates_;
};

/// `depth` is needed only for a foreign cache whose depth is ambiguous. Throws an Error that says what is wrong.
/// It streams, so it takes memory for the spheres and none for the grid. It needs no GL context.
Cache readCache(const std::filesystem::path& path, std::optional<int> depth = {},
                const Progress& progress = ignoreProgress);

/// For use before a picture is written: throws an Error that names the file if it is a cache, ours or foreign. Ours
/// and pictures with no alpha are told by their first bytes; any other PNG is read through.
void checkIsNoCache(const std::filesystem::path& path);

/// readCache() gives back the same spheres in the same order, to the bit, from the exact list beside the pixels.
void writeCache(const Destination& target, const SphereSet& spheres, const Scene& scene,
                const Progress& progress = ignoreProgress);

} // namespace orbfill
