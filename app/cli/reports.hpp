#pragma once

#include "packing/io/audit.hpp"
#include "packing/packer/packer.hpp"

namespace orbfill::cli {

// What each command prints: text for people, or one JSON object.

std::string packText(const PackStatus& status, const Grid& grid);
std::string packJson(const PackStatus& status, const Grid& grid);
std::string exportJson(const Packing& packing);
std::string renderJson(const Packing& packing, const RenderSettings& settings, std::size_t pictures);
std::string infoText(const Packing& packing, const Audit& findings);
std::string infoJson(const Packing& packing, const Audit& findings);

} // namespace orbfill::cli
