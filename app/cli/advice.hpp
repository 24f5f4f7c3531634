#pragma once

#include "packing/scene/scene.hpp"
#include "packing/shapes/assets.hpp"

/// What the editor shows or does by itself, and the command line must say. Each is empty if there is nothing to say.
namespace orbfill::cli {

/// If the block cuts the container off, or it is a mesh in which nothing fits: the overrides that would mend that.
std::string containerAdvice(const Rules& rules, bool nothingFits, Assets& assets, const Progress& progress);

/// If the colours are to come from a field or an image, and none is given.
std::vector<std::string> paintAdvice(const Scene& scene);

/// If the picture frames one tile of a wrapped block, and has another shape than that.
std::string tileAdvice(const Scene& scene);

} // namespace orbfill::cli
