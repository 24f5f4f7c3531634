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

} // namespace orbfill::editor
