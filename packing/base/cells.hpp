#pragma once

#include <optional>
#include <string_view>
#include <vector>

/// Tables of numbers, as people save or paste them.
namespace orbfill::cells {

using Cells = std::vector<std::string_view>;

constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
constexpr std::string_view separators = ";\t|, "; // in the order they are tried

std::string_view trimmed(std::string_view text, std::string_view unwanted = " \t");

/// Takes it off the text, with whichever line ending it has.
std::string_view takeLine(std::string_view& text);

/// Without their quotes, and without empty cells at the end.
void split(std::string_view line, char separator, Cells& cells);

/// With a decimal point or a decimal comma.
std::optional<double> toNumber(std::string_view cell);

} // namespace orbfill::cells
