#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// A number or a vector to drag or to type, held to the range's limits. `unit` is the length of which a world-length
/// range gives fractions. What is typed and refused is blamed on `key`, if it is a parameter.
template <class Number>
void numberField(Ui& ui, Number& value, const Range& range, float unit, float width, const KeyPath& key = {});

} // namespace orbfill::editor
