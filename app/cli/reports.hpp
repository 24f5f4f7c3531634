#pragma once

#include "packing/darts/pack_status.hpp"
#include "packing/spheres/audit.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill::cli {

// What each command prints: text for people, or one JSON object.

std::string packText(const PackStatus& status, const Grid& grid);
std::string packJson(const PackStatus& status, const Grid& grid);
std::string exportJson(const PackStatus& status, const Grid& grid);
std::string renderJson(const SphereSet& spheres, const RenderSettings& settings, std::size_t pictures);
std::string infoText(const Packing& packing, const Audit& findings);
std::string infoJson(const Packing& packing, const Audit& findings);

} // namespace orbfill::cli
