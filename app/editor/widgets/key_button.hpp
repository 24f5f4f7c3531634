#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

void paintDiamond(glm::vec2 centre, ImU32 tint, bool filled);

float keyButtonWidth();

/// Keys a row's value at the present frame, or takes out the keyframe that is there.
void keyButton(Ui& ui, const KeyPath& row);

} // namespace orbfill::editor
