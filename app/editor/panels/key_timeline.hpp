#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// The animation's frames, with a row of keyframes for each track.
void keyTimeline(Ui& ui, const Rect& area);

} // namespace orbfill::editor
