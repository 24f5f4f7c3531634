#pragma once

namespace orbfill {

enum class Axis { X, Y, Z };

// Of a shape's surface.
enum class SurfaceSide { Both, Outside, Inside };

} // namespace orbfill
