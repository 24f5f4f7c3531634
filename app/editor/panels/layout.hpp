#pragma once

#include "app/editor/panels/outliner.hpp"
#include "app/editor/panels/viewport_panel.hpp"

namespace orbfill::editor {

/// Shares the window out among the panels, with borders that can be dragged.
class Layout {
public:
    void draw(Ui& ui);

private:
    void picture(Ui& ui, const Rect& area);

    Outliner outliner_;
    ViewportPanel viewport_;
    Selection inspected_;
};

} // namespace orbfill::editor
