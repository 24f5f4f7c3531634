#pragma once

#include "packing/darts/pack_status.hpp"
#include "packing/exports/fusing.hpp"
#include "packing/spheres/audit.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill::cli {

/// What `pack` or `export` has written.
struct Written {
    const PackStatus& status;
    const SphereSet& spheres;
    std::optional<LooseGroups> loose{}; ///< of a fused mesh
};

// What each command prints: text for people, or one JSON object.

std::string packText(const Written& written, const Progress& progress);
std::string packJson(const Written& written, const Progress& progress);
std::string exportJson(const Written& written, const Progress& progress);
std::string renderJson(const SphereSet& spheres, const RenderSettings& settings, std::size_t pictures);
std::string infoText(const Packing& packing, const Audit& findings);
std::string infoJson(const Packing& packing, const Audit& findings);

} // namespace orbfill::cli
