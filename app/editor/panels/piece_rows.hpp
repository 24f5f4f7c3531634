#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// A layer's pieces, and the buttons that add one.
void pieceRows(Ui& ui, std::size_t layer);

} // namespace orbfill::editor
