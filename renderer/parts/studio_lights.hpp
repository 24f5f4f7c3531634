#pragma once

#include "packing/scene/look.hpp"
#include "renderer/parts/loaded_picture.hpp"

namespace orbfill {

/// A studio's lamps and walls as a latitude-longitude picture of linear light, for a camera on the +Z side.
LoadedPicture studioPicture(StudioSetup setup);

} // namespace orbfill
