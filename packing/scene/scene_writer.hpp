#pragma once

#include "packing/scene/json_text.hpp"
#include "packing/scene/parameter.hpp"

namespace orbfill {

// Paths are written relative to `folder`, or whole if that is empty. Defaults are written too, so that a saved scene
// keeps its look if a later release changes one. Only what is unset, empty or not hidden is left out.

Json toJson(const Slot& slot, const std::filesystem::path& folder = {});
Json toJson(const Parameters& members, const std::filesystem::path& folder = {});
Json toJson(Node& node, const std::filesystem::path& folder = {});

/// Null, or an empty text, list or object.
bool isUnset(const Json& json);

} // namespace orbfill
