#pragma once

#include "packing/scene/node.hpp"

namespace orbfill {

enum class Projection { Perspective, Orthographic };

/// A turntable camera. Angles are in degrees.
struct Camera {
    glm::vec3 target{0};
    float yaw = 35;
    float pitch = 22;
    std::optional<float> distance; ///< none: as far as frames the block
    float fieldOfView = 30;
    Projection projection = Projection::Perspective;
    bool operator==(const Camera&) const = default;
};

/// All that changes the picture but not the packing.
struct Look {
    Camera camera;
    bool operator==(const Look&) const = default;
};

} // namespace orbfill
