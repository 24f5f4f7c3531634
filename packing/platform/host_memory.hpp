#pragma once

#include <cstdint>

namespace orbfill {

std::uint64_t hostMemoryBytes();

} // namespace orbfill
