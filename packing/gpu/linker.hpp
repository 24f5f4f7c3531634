#pragma once

#include "packing/gpu/handle.hpp"
#include "packing/gpu/shader_source.hpp"

namespace orbfill::gpu {

/// Compiles and links. Throws an Error with the driver's log and the line that it blames.
Handle linkProgram(const ShaderSource& source);

bool isCompute(const ShaderSource& source);

} // namespace orbfill::gpu
