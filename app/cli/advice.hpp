#pragma once

#include "packing/fields/assets.hpp"
#include "packing/scene/scene.hpp"

/// What the editor shows or does by itself, and the command line must say. Each is empty if there is nothing to say.
namespace orbfill::cli {

/// If the container is a mesh that is not fitted to the block: its bounds, and the overrides that would fit it.
std::string meshFitAdvice(const Rules& rules, Assets& assets);

/// If the colours are to come from a field or an image, and none is given.
std::string colourAdvice(const Colouring& colour);

} // namespace orbfill::cli
