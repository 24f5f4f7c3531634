#pragma once

#include "app/pipeline/document.hpp"

namespace orbfill {

/// Opens the window on `file`, or on the default preset if that is empty, and returns when it is closed.
void runEditor(const std::filesystem::path& file, const OpenOptions& options);

} // namespace orbfill
