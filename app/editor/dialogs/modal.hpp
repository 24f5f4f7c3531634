#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// Shows a dialog for this frame, `width` points wide and as tall as its contents. It closes once it is no longer
/// shown. Returns whether the user has asked to leave it, by Escape or its close button.
bool modal(Ui& ui, const char* id, std::string_view title, float width, const Task& contents);

/// A row of buttons at the right, of which Enter presses the first. Returns which was pressed.
std::optional<std::size_t> answerButtons(Ui& ui, std::span<const std::string> labels);

} // namespace orbfill::editor
