#pragma once

#include "app/pipeline/cached_packing.hpp"
#include "packing/base/progress.hpp"

namespace orbfill {

/// A scene file or a cache, opened.
struct Document {
    Scene scene; ///< for a foreign cache, one whose block and radii match it
    CachedPacking cache;
    std::vector<std::string> warnings; ///< to show: what of a cache's scene had to be left out
    std::filesystem::path file;        ///< none for a preset
    std::optional<std::string> text;   ///< of a scene file, as it was read
    std::vector<std::string> overrides;
    std::vector<std::filesystem::path> sources; ///< never to be written: the file, and all that it names itself
    bool sceneIsMadeUp = false;                 ///< the cache has none of its own
};

struct OpenOptions {
    std::vector<std::string> overrides; ///< `--set` texts
    std::optional<int> depth;
};

/// Throws an Error that names the file; AmbiguousDepth of packing/cache/cache.hpp if only the depth is wanting.
/// A cache opens even if files that its scene names are gone. Needs no GL context.
Document openDocument(const std::filesystem::path& path, const OpenOptions& options = {},
                      const Progress& progress = ignoreProgress);

} // namespace orbfill
