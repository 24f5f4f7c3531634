#pragma once

#include <string>

namespace orbfill {

// Both are made from the parameter table.

/// A JSON Schema (draft 7) of scene files, for completion in text editors.
std::string sceneSchema();

/// Every key, shape and field, as Markdown.
std::string sceneReference();

} // namespace orbfill
