#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// A swatch that opens a colour picker.
void colourField(Colour& value, float width);

/// A strip of colours with a marker for each stop: drag one to move it, click the strip to add one.
void paletteEditor(Ui& ui, Palette& palette, float width);

} // namespace orbfill::editor
