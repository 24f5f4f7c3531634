#pragma once

#include "app/pipeline/document.hpp"

namespace orbfill {

/// Opens the window on `file`, or on the default preset if that is empty, and returns when it is closed. A `device`
/// that is given takes the place of the setting.
void runEditor(const std::filesystem::path& file, const OpenOptions& options, const std::string& device);

} // namespace orbfill
