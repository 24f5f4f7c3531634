#pragma once

#include <string_view>

namespace orbfill {

/// Whether a PLY file holds all that its header promises. assimp 5.2 hangs on one that is cut short, or makes up the
/// rest.
bool isWholePly(std::string_view file);

} // namespace orbfill
