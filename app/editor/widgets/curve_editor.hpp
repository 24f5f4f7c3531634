#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// Drag a point to move it, click elsewhere to add one, right-click one to remove it.
void curveEditor(Ui& ui, Curve& curve, float width);

} // namespace orbfill::editor
