#pragma once

#include "app/editor/model/placement.hpp"
#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// The handles that move, turn and scale the selected shape or pin.
class Gizmo {
public:
    /// Call just after the picture's item, whose hovering and pressing it reads. Returns whether it has the mouse.
    bool draw(Ui& ui, const Rect& picture, const View& view);

private:
    std::optional<GizmoDrag> drag_;
};

/// Paints a line between two points of the world, if both are in front of the camera.
void paintSegment(const Rect& picture, const View& view, glm::vec3 from, glm::vec3 to, ImU32 tint);

} // namespace orbfill::editor
