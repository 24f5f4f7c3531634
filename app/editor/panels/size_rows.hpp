#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// A layer's mix as a table, or the button that starts one.
void sizeRows(Ui& ui, std::size_t layer);

} // namespace orbfill::editor
