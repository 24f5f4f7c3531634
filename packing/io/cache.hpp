#pragma once

#include "packing/base/progress.hpp"
#include "packing/scene/scene.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

struct Cache {
    Packing packing;
    std::optional<Scene> scene; ///< none in a foreign cache, or one whose text was stripped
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
Cache readCache(const std::filesystem::path& path, std::optional<int> depth = {},
                const Progress& progress = ignoreProgress);

void writeCache(const std::filesystem::path& path, const SphereSet& spheres, const Scene& scene,
                const Progress& progress = ignoreProgress);

} // namespace orbfill
