#pragma once

#include <string_view>

namespace orbfill::editor {

/// A number as it is typed: with a decimal point or comma, or as a sum such as "(160 - 8) / 4". Throws an Error that
/// quotes anything else.
double parseTypedNumber(std::string_view text);

} // namespace orbfill::editor
