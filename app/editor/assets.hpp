#pragma once

#include "packing/base/embedded.hpp"

namespace orbfill {

/// The files of assets/presets, as "presets/NAME".
EmbeddedFiles assetFiles();

/// The interface's fonts, by their file names.
EmbeddedFiles fontFiles();

} // namespace orbfill
