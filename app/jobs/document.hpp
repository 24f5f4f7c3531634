#pragma once

#include "packing/base/progress.hpp"
#include "packing/scene/scene.hpp"
#include "packing/spheres/sphere.hpp"

namespace orbfill {

/// A scene file or a cache, opened.
struct Document {
    Scene scene;                    ///< for a foreign cache, one whose block and radii match it
    std::optional<Packing> packing; ///< from a cache
};

struct OpenOptions {
    std::vector<std::string> overrides; ///< `--set` texts
    std::optional<int> depth;
};

Document openDocument(const std::filesystem::path& path, const OpenOptions& options = {},
                      const Progress& progress = ignoreProgress);

} // namespace orbfill
