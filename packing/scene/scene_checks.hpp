#pragma once

#include "packing/scene/scene.hpp"

namespace orbfill {

/// Throws an Error that names the first key that is out of range or at odds with another. Opens no file.
void validate(const Scene& scene);

/// The dearest effect among the parameters that differ.
Effect effectOfChange(const Scene& before, const Scene& after);

} // namespace orbfill
