#pragma once

#include "renderer/stage.hpp"

namespace orbfill {

struct Pick {
    std::uint32_t index = 0; ///< in the SphereSet
    Sphere sphere;
    std::optional<std::string> piece; ///< its name, if it is one
    glm::vec3 centre{0};              ///< this and the rest are in world units
    float radius = 0;
    glm::vec3 point{0}; ///< where the ray met it
    glm::vec3 normal{0};
    float depth = 0; ///< of that point along the view: the value for Camera::focus
};

/// The sphere seen at a place of the picture (see View), among the first `shown`.
std::optional<Pick> pick(const Stage& stage, const View& view, glm::vec2 place, std::uint32_t shown = allSpheres,
                         Walk walk = Walk::Cells);

/// The view that pictures are taken with. A lens with no set focus takes the nearest sphere around the picture's
/// middle.
View focusedView(const Stage& stage, const Camera& camera, float aspectRatio);

} // namespace orbfill
