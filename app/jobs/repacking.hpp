#pragma once

#include "app/jobs/document.hpp"

namespace orbfill {

/// As openDocument, for a scene that is to be packed anew. Refuses a cache that holds no scene, unless an override
/// gives it spheres to top up.
Document openForPacking(const std::filesystem::path& path, const OpenOptions& options, const Progress& progress);

} // namespace orbfill
