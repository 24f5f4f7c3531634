#pragma once

#include "app/editor/panels/gizmo.hpp"

namespace orbfill::editor {

/// The picture, and all that the mouse does in it.
class ViewportPanel {
public:
    void draw(Ui& ui);

private:
    Gizmo gizmo_;
    bool dragged_ = false; ///< since the button went down, so that letting go is no click
};

} // namespace orbfill::editor
