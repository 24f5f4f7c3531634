#pragma once

#include "packing/scene/json_text.hpp"
#include "packing/scene/parameter.hpp"
#include "packing/scene/scene_folder.hpp"

namespace orbfill {

// Defaults are written too, so that a saved scene
// keeps its look if a later release changes one. Only what is unset, empty or not hidden is left out.

Json toJson(const Slot& slot, const SceneFolder& folder = {});
Json toJson(const Parameters& members, const SceneFolder& folder = {});
Json toJson(Node& node, const SceneFolder& folder = {});

/// Null, or an empty text, list or object.
bool isUnset(const Json& json);

} // namespace orbfill
